import { Download, Maximize2, Pencil, SquarePen, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";

import { api, named } from "../api/client";
import { useChange } from "../api/queries";
import { download } from "../download";
import { Button, IconButton } from "../parts/Button";
import { Confirm, Dialog } from "../parts/Dialog";
import { Field, Form } from "../parts/fields";
import { Header } from "../parts/Header";
import { complain } from "../parts/Toasts";
import { Trouble } from "../parts/Trouble";
import { chat, go } from "../route";
import { isWidget, shell } from "../shell";
import { useText } from "../text";
import { checkName } from "../turns/naming";
import { exported } from "../turns/words";
import { amend, draftOf } from "./draft";
import { leave } from "./gone";

interface Props {
  name: string | null;
  /** Whether it is stored, with no turn under way that would be added under the old name. */
  isSettled: boolean;
}

export function ChatHeader({ name, isSettled }: Props): ReactNode {
  const t = useText();
  const openMain = (): unknown => (shell ? shell.openMain(name) : window.open(`/${chat(name)}`));
  return (
    <Header title={name ?? (isWidget ? t("name") : t("sidebar_new"))}>
      {isWidget ? (
        <>
          <IconButton icon={SquarePen} label={t("sidebar_new")} onClick={() => go(chat(null))} />
          <IconButton icon={Maximize2} label={t("chat_open_main")} onClick={openMain} />
        </>
      ) : (
        name !== null && <Actions key={name} name={name} disabled={!isSettled} />
      )}
    </Header>
  );
}

function Actions({ name, disabled }: { name: string; disabled: boolean }): ReactNode {
  const t = useText();
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = (): void => setDialog(undefined);
  const remove = async (): Promise<void> => {
    await api.DELETE("/api/conversations/{name}", named(name));
    leave(name, null);
  };
  return (
    <>
      <IconButton
        icon={Pencil}
        label={t("chat_rename")}
        disabled={disabled}
        onClick={() => setDialog("rename")}
      />
      <IconButton
        icon={Download}
        label={t("chat_export")}
        disabled={disabled}
        onClick={() => void exported(name, t).then((it) => download(`${name}.md`, it), complain)}
      />
      <IconButton
        icon={Trash2}
        label={t("chat_delete")}
        disabled={disabled}
        onClick={() => setDialog("delete")}
      />
      {dialog === "rename" && <Rename name={name} onClose={close} />}
      {dialog === "delete" && (
        <Confirm
          title={t("chat_delete_title")}
          verb={t("chat_delete")}
          action={remove}
          onClose={close}
        >
          {t("chat_delete_why", { name })}
        </Confirm>
      )}
    </>
  );
}

function Rename({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  const t = useText();
  const [typed, setTyped] = useState(name);
  const rename = useChange(async (next: string) => {
    checkName(next);
    if (next === name) return onClose();
    await api.PATCH("/api/conversations/{name}", { ...named(name), body: { name: next } });
    amend(next, draftOf(name));
    leave(name, next);
  });
  return (
    <Dialog title={t("chat_rename")} onClose={onClose}>
      <Form onSubmit={() => rename.mutate(typed.normalize().trim())}>
        <Field
          label={t("chat_name")}
          value={typed}
          maxLength={200}
          onChange={setTyped}
          onFocus={(event) => event.target.select()}
        />
        <Trouble error={rename.error} />
        <footer>
          <Button type="submit" look="primary" busy={rename.isPending}>
            {t("save")}
          </Button>
        </footer>
      </Form>
    </Dialog>
  );
}
