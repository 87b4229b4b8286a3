import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, body } from "../api/client";
import { download } from "../download";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Tick } from "../parts/fields";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { plain } from "../text/format";

/** Shows what an export keeps and leaves out, and saves that very one. */
export function Export({ onClose }: { onClose: () => void }): ReactNode {
  const t = useText();
  const [values, setValues] = useState<"plain" | "all">("plain");
  const { data, error } = useQuery({
    queryKey: ["export", values],
    queryFn: () => body(api.GET("/api/export/preview", { params: { query: { values } } })),
    gcTime: 0,
  });
  const save = (): void => {
    download("mcp.json", `${JSON.stringify(data?.document, null, 2)}\n`);
    onClose();
  };
  return (
    <Dialog wide title={t("servers_export")} onClose={onClose}>
      <Tick checked={values === "all"} onChange={(is) => setValues(is ? "all" : "plain")}>
        {t("servers_export_all")}
      </Tick>
      <p>{t("servers_export_keeps")}</p>
      {data?.kept.map(({ server, values }) => (
        <div key={server}>
          <h3>{server}</h3>
          <pre>{values.map(plain).join("\n")}</pre>
        </div>
      ))}
      {data?.variables.length ? (
        <p>{t("servers_export_leaves", { names: data.variables.join(", ") })}</p>
      ) : null}
      {data?.skipped.map((report, at) => (
        <Trouble key={at} report={report} />
      ))}
      <Trouble error={error} />
      <footer>
        <Button look="primary" disabled={!data} onClick={save}>
          {t("save")}
        </Button>
      </footer>
    </Dialog>
  );
}
