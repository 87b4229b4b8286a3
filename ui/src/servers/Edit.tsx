import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, body, named } from "../api/client";
import { useChange } from "../api/queries";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Field, Form, Tick } from "../parts/fields";
import { tell } from "../parts/Toasts";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { type Entry, fieldsOf, patchOf } from "./entry";
import { EntryFields } from "./EntryFields";

/** Secrets come masked, and the service keeps each one that isn't replaced. */
export function Edit(props: { name: string; entry: Entry; onClose: () => void }): ReactNode {
  const t = useText();
  const { name, onClose } = props;
  // What was touched is told by the entry as it was opened, whatever has been read since.
  const [entry] = useState(props.entry);
  const [fields, setFields] = useState(fieldsOf(entry));
  const [allowPrivate, setAllowPrivate] = useState(entry.allowPrivate ?? false);
  const [clientId, setClientId] = useState<string>();
  const patch = patchOf(entry, fields);
  if (clientId !== undefined) patch.oauth = { clientId: clientId.trim() || null };
  const mayMove = "url" in patch || "command" in patch;
  if (mayMove || allowPrivate !== (entry.allowPrivate ?? false)) {
    patch.allowPrivate = (allowPrivate && fields.kind === "remote") || null;
  }

  // A key that is taken out is gone for good, so the user is told before saving.
  const { data: leaving } = useQuery({
    queryKey: ["server-edit", name, patch],
    queryFn: () => body(api.POST("/api/servers/{name}/preview", { ...named(name), body: patch })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  const signOut = useChange(() =>
    api.DELETE("/api/servers/{name}/login", named(name)).then(onClose),
  );
  const save = useChange(async () => {
    const saved = await body(api.PATCH("/api/servers/{name}", { ...named(name), body: patch }));
    if (saved.left_behind.length)
      tell(t("servers_left_behind", { keys: saved.left_behind.join(", ") }));
    onClose();
  });
  return (
    <Dialog wide title={name} onClose={onClose}>
      <Form onSubmit={() => save.mutate()}>
        <EntryFields fields={fields} onChange={setFields} />
        {fields.kind === "remote" && (
          <>
            <Field
              label={t("optional", { label: t("servers_client_id") })}
              value={clientId ?? entry.oauth?.clientId ?? ""}
              onChange={setClientId}
            />
            <Tick checked={allowPrivate} onChange={setAllowPrivate}>
              {t("servers_private")}
            </Tick>
          </>
        )}
        <p role="status">
          {leaving?.length ? t("servers_moving", { keys: leaving.join(", ") }) : null}
        </p>
        <Trouble error={save.error ?? signOut.error} />
        <footer>
          {entry.url && (
            <Button busy={signOut.isPending} onClick={() => signOut.mutate()}>
              {t("servers_sign_out")}
            </Button>
          )}
          <Button type="submit" look="primary" busy={save.isPending}>
            {t("save")}
          </Button>
        </footer>
      </Form>
    </Dialog>
  );
}
