import { Blocks, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";

import { useServers } from "../api/queries";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Tick, toggled } from "../parts/fields";
import { AddServer } from "../servers/AddServer";
import { useText } from "../text";

interface Props {
  chosen: string[] | undefined;
  /** `null` is all of them, also those added later. */
  onChange: (chosen: string[] | null) => void;
}

/** The toolboxes and the servers that are switched on, each with its caption. */
export function useOffered(): Map<string, string> | undefined {
  const t = useText();
  const servers = useServers().data?.filter((server) => server.enabled);
  const own = servers?.map(({ name }) => [name, name] as const);
  return own && new Map([...Object.entries(t.composer.toolboxes), ...own]);
}

export function ServerChoice({ chosen, onChange }: Props): ReactNode {
  const t = useText();
  const [dialog, setDialog] = useState<"choose" | "add">();
  const offered = useOffered() ?? new Map<string, string>();
  const used = chosen ?? [...offered.keys()];
  const toggle = (name: string, isUsed: boolean): void => {
    const next = toggled(used, name, isUsed);
    onChange(next.length === offered.size ? null : next);
  };
  return (
    <>
      <Button look="quiet" icon={Blocks} onClick={() => setDialog("choose")}>
        {chosen ? t.composer.someTools(chosen.length, offered.size) : t.composer.tools}
      </Button>
      {dialog === "choose" && (
        <Dialog title={t.composer.toolsTitle} onClose={() => setDialog(undefined)}>
          <div>
            {[...offered].map(([name, caption]) => (
              <Tick key={name} checked={used.includes(name)} onChange={(is) => toggle(name, is)}>
                {caption}
              </Tick>
            ))}
          </div>
          <footer>
            <Button icon={Plus} onClick={() => setDialog("add")}>
              {t.servers.add}
            </Button>
            <Button look="primary" onClick={() => setDialog(undefined)}>
              {t.composer.done}
            </Button>
          </footer>
        </Dialog>
      )}
      {dialog === "add" && <AddServer onClose={() => setDialog("choose")} />}
    </>
  );
}
