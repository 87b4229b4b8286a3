// However a server is given, it becomes an import, which is reviewed before anything runs.

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, body, upload } from "../api/client";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Choice, CodeField, Field, Form } from "../parts/fields";
import { FileButton } from "../parts/FileButton";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import type { Tables } from "../text/ids";
import { entryOf, fieldsOf, settingsOf } from "./entry";
import { EntryFields } from "./EntryFields";
import { Review } from "./Review";

const EXAMPLE = `{
  "mcpServers": {
    "time": { "command": "uvx", "args": ["mcp-server-time"] }
  }
}`;

export function AddServer({ onClose }: { onClose: () => void }): ReactNode {
  const t = useText();
  const [way, setWay] = useState<Tables["servers_ways"]>("paste");
  const [pasted, setPasted] = useState("");
  const [name, setName] = useState("");
  const [fields, setFields] = useState(fieldsOf({}));

  const preview = useMutation({
    mutationFn: async (source: string | File | null) => {
      const text = source instanceof File ? await textOf(source) : source;
      return { text, found: await body(api.POST("/api/import/preview", { body: { text } })) };
    },
  });
  const filledIn = JSON.stringify({ mcpServers: { [name.trim()]: entryOf(fields) } });

  return (
    <Dialog wide title={t("servers_add")} onClose={onClose}>
      {preview.data ? (
        <Review {...preview.data} onBack={preview.reset} onAdded={onClose} />
      ) : (
        <Form
          onSubmit={() =>
            preview.mutate({ paste: settingsOf(pasted), form: filledIn, import: null }[way])
          }
        >
          <Choice
            bare
            label={t("servers_way")}
            options={t.table("servers_ways")}
            value={way}
            onChange={(it) => {
              setWay(it);
              preview.reset();
            }}
          />
          {way === "paste" && (
            <>
              <CodeField
                label={t("servers_paste")}
                required
                rows={8}
                placeholder={EXAMPLE}
                value={pasted}
                onChange={setPasted}
              />
              <p className="details">{t("servers_paste_why")}</p>
            </>
          )}
          {way === "form" && (
            <>
              <Field label={t("servers_name")} required value={name} onChange={setName} />
              <EntryFields fields={fields} onChange={setFields} />
            </>
          )}
          {way === "import" && <p>{t("servers_import_why")}</p>}
          <Trouble error={preview.error} />
          <footer>
            {way === "import" && (
              <FileButton onFiles={([file]) => file && preview.mutate(file)}>
                {(choose) => <Button onClick={choose}>{t("servers_from_file")}</Button>}
              </FileButton>
            )}
            <Button type="submit" look="primary" busy={preview.isPending}>
              {t("next")}
            </Button>
          </footer>
        </Form>
      )}
    </Dialog>
  );
}

/** The service knows the encodings that editors save in. */
async function textOf(file: File): Promise<string> {
  const read = await upload(file, file.name);
  return read.kind === "document" ? read.text : "";
}
