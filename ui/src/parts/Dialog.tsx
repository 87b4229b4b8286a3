import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";

import { useChange } from "../api/queries";
import { useText } from "../text";
import { Button, IconButton } from "./Button";
import { Trouble } from "./Trouble";

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
  wide?: boolean;
}

/** Open for as long as it is rendered. The first field gets the focus, or else the close button. */
export function Dialog({ title, onClose, children, wide }: Props): ReactNode {
  const t = useText();
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("textarea, input:not([type=radio])")?.focus();
    // Closing, unlike removing, gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onCancel={(event) => {
        // A file picker's own cancel bubbles up to here.
        if (event.target !== ref.current) return;
        event.preventDefault();
        onClose();
      }}
    >
      <header>
        <h2 id={id}>{title}</h2>
        <IconButton icon={X} label={t("close")} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

interface ConfirmProps extends Props {
  verb: string;
  action: () => Promise<unknown>;
}

/** Asks before something that can't be undone. */
export function Confirm({ verb, action, children, ...dialog }: ConfirmProps): ReactNode {
  const t = useText();
  const change = useChange(() => action().then(dialog.onClose));
  return (
    <Dialog {...dialog}>
      <p>{children}</p>
      <Trouble error={change.error} />
      <footer>
        <Button onClick={dialog.onClose}>{t("cancel")}</Button>
        <Button look="danger" busy={change.isPending} onClick={() => change.mutate()}>
          {verb}
        </Button>
      </footer>
    </Dialog>
  );
}
