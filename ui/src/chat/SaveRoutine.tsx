import { type ReactNode, useState } from "react";

import { api, body, Failure, named } from "../api/client";
import { useChange, useRoutines } from "../api/queries";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Field, Form } from "../parts/fields";
import { tell } from "../parts/Toasts";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { isUsableName } from "../turns/naming";

interface Props {
  conversation: string;
  turn: number;
  onClose: () => void;
}

/** As the service compares names: by their letters and digits. */
const folded = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function SaveRoutine({ conversation, turn, onClose }: Props): ReactNode {
  const t = useText();
  const [name, setName] = useState("");
  const isTaken = useRoutines().data?.some((routine) => folded(routine.name) === folded(name));
  const save = useChange(async () => {
    if (!isUsableName(name)) throw new Failure({ code: "name_invalid", message: t.chat.badName });
    const saving = api.PUT("/api/routines/{name}", {
      ...named(name),
      body: { conversation, turn },
    });
    tell(t.turn.routineSaved((await body(saving)).name));
    onClose();
  });
  return (
    <Dialog title={t.turn.routine} onClose={onClose}>
      <Form onSubmit={() => save.mutate()}>
        <Field label={t.turn.routineName} value={name} maxLength={200} onChange={setName} />
        <p className="muted">{isTaken ? t.turn.routineTaken : t.turn.routineWhy}</p>
        <Trouble error={save.error} />
        <footer>
          <Button type="submit" look="primary" busy={save.isPending}>
            {t.save}
          </Button>
        </footer>
      </Form>
    </Dialog>
  );
}
