import { ArrowUp, Folder } from "lucide-react";
import { type ReactNode, useState } from "react";

import { usePlaces } from "../api/queries";
import { Button, IconButton } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Field, Form } from "../parts/fields";
import { complain } from "../parts/Toasts";
import { Trouble } from "../parts/Trouble";
import { shell } from "../shell";
import { useText } from "../text";
import { fileName } from "../text/format";

interface Props {
  onPick: (path: string) => void;
  children: (pick: () => void) => ReactNode;
}

/** The app has the system's picker. A browser's would not tell the page where the folder is. */
export function FolderPicker({ onPick, children: button }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const pick = (): void => {
    if (shell) shell.pickFolder().then((path) => path && onPick(path), complain);
    else setOpen(true);
  };
  return (
    <>
      {button(pick)}
      {isOpen && <Browser onPick={onPick} onClose={() => setOpen(false)} />}
    </>
  );
}

function Browser({ onPick, onClose }: { onPick: Props["onPick"]; onClose: () => void }): ReactNode {
  const t = useText();
  const [visited, setVisited] = useState<string>();
  const [typed, setTyped] = useState<string>();
  const { data: here, error, isPlaceholderData } = usePlaces(visited);
  const visit = (path: string | undefined): void => {
    setVisited(path);
    setTyped(undefined);
  };
  // Explorer's "Copy as path" puts quotes around it.
  const wanted =
    typed?.trim().replace(/^"(.*)"$/, "$1") ?? (isPlaceholderData ? visited : here?.path);
  return (
    <Dialog title={t("folders_add")} onClose={onClose}>
      <Form onSubmit={() => visit(wanted)}>
        <div className="row bottom">
          <IconButton
            icon={ArrowUp}
            label={t("folders_up")}
            disabled={here && !here.parent}
            onClick={() => visit(here?.parent ?? undefined)}
          />
          <Field
            label={t("folders_path")}
            value={typed ?? here?.path ?? visited ?? ""}
            onChange={setTyped}
          />
          <Button type="submit">{t("folders_go")}</Button>
        </div>
      </Form>
      <Trouble error={error} />
      <div className="places">
        {here?.folders.map((path) => (
          <Button key={path} look="quiet" icon={Folder} onClick={() => visit(path)}>
            {fileName(path)}
          </Button>
        ))}
        {here?.folders.length === 0 && <p className="details">{t("folders_empty")}</p>}
      </div>
      <footer>
        <Button
          look="primary"
          disabled={!wanted}
          onClick={() => {
            if (wanted) onPick(wanted);
            onClose();
          }}
        >
          {t("folders_choose")}
        </Button>
      </footer>
    </Dialog>
  );
}
