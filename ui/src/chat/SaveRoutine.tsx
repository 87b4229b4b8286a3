import { type ReactNode, useState } from "react";

import { api, body, named, reportOf } from "../api/client";
import { useChange } from "../api/queries";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Field, Form } from "../parts/fields";
import { settle } from "../parts/presses";
import { tell } from "../parts/Toasts";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { checkName } from "../turns/naming";

interface Props {
  conversation: string;
  turn: number;
  onClose: () => void;
}

export function SaveRoutine({ conversation, turn, onClose }: Props): ReactNode {
  const t = useText();
  const [name, setName] = useState("");
  const save = useChange(async (replace: boolean) => {
    checkName(name);
    const saving = api.PUT("/api/routines/{name}", {
      ...named(name),
      body: { conversation, turn, replace },
    });
    tell(t("turn_routine_saved", { name: (await body(saving)).name }));
    onClose();
  });
  const isTaken = reportOf(save.error).cure?.type === "replace";
  // Leave to replace is for the name that was refused, and no other.
  const rename = (typed: string): void => {
    setName(typed);
    save.reset();
  };
  return (
    <Dialog title={t("turn_routine")} onClose={onClose}>
      <Form onSubmit={() => save.mutate(false)}>
        <Field label={t("turn_routine_name")} value={name} maxLength={200} onChange={rename} />
        <p className="muted">{t("turn_routine_why")}</p>
        <Trouble error={save.error} />
        <footer>
          {isTaken && (
            <Button ref={settle} look="danger" onClick={() => save.mutate(true)}>
              {t("turn_routine_replace")}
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
