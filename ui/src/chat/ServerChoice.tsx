import { Blocks, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";

import { useConversations, useServers } from "../api/queries";
import { Button } from "../parts/Button";
import { Dialog } from "../parts/Dialog";
import { Tick, toggled } from "../parts/fields";
import { AddServer } from "../servers/AddServer";
import { useText } from "../text";
import { chooseServers, chosenServers, offeredServers } from "./choice";
import { useDraft } from "./draft";

export function ServerChoice({ conversation }: { conversation: string | null }): ReactNode {
  const t = useText();
  const [dialog, setDialog] = useState<"choose" | "add">();
  const known = [useServers().data, useConversations().data, useDraft(conversation)];
  if (!known.every(Boolean)) return null;

  const [offered, chosen] = [offeredServers(), chosenServers(conversation)];
  const used = chosen ?? [...offered.keys()];
  const toggle = (name: string, isUsed: boolean): void => {
    const next = toggled(used, name, isUsed);
    void chooseServers(conversation, next.length === offered.size ? undefined : next);
  };
  return (
    <>
      <Button look="quiet" icon={Blocks} onClick={() => setDialog("choose")}>
        {chosen
          ? t("composer_some_tools", { count: chosen.length, of: offered.size })
          : t("composer_tools")}
      </Button>
      {dialog === "choose" && (
        <Dialog title={t("composer_tools_title")} onClose={() => setDialog(undefined)}>
          <div>
            {[...offered].map(([name, caption]) => (
              <Tick key={name} checked={used.includes(name)} onChange={(is) => toggle(name, is)}>
                {caption}
              </Tick>
            ))}
          </div>
          <footer>
            <Button icon={Plus} onClick={() => setDialog("add")}>
              {t("servers_add")}
            </Button>
            <Button look="primary" onClick={() => setDialog(undefined)}>
              {t("composer_done")}
            </Button>
          </footer>
        </Dialog>
      )}
      {dialog === "add" && <AddServer onClose={() => setDialog("choose")} />}
    </>
  );
}
