import { type DragEvent, type ReactNode, useEffect, useState } from "react";

import { Trouble } from "../parts/Trouble";
import { isShowing } from "../route";
import { useText } from "../text";
import { resume, useLive } from "../turns/live";
import { useTranscript } from "../turns/transcript";
import { isOver } from "../turns/turn";
import { ChatHeader } from "./ChatHeader";
import { Composer } from "./Composer";
import { attachFiles } from "./draft";
import { startOverIfGone } from "./gone";
import { Greeting } from "./Greeting";
import { Transcript } from "./Transcript";

const hasFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes("Files");

export function Chat({ name }: { name: string | null }): ReactNode {
  const t = useText();
  const { data: turns, error } = useTranscript(name);
  const live = useLive((all) => (name === null ? undefined : all.get(name)));
  const [isDropping, setDropping] = useState(false);
  const isBusy = live !== undefined && !isOver(live.turn);
  const isEmpty = turns?.length === 0 && (!live || live.isStored === true);

  useEffect(() => {
    if (name === null || !isEmpty) return;
    // Its first turn may be under way in another window.
    resume()
      .then(() => isShowing(name) && startOverIfGone(name))
      .catch(() => undefined);
  }, [name, isEmpty]);

  return (
    <div
      className="chat"
      data-drop={isDropping ? t("chat_drop") : undefined}
      onDragOver={(event) => {
        if (hasFiles(event)) event.preventDefault();
        setDropping(hasFiles(event));
      }}
      onDragLeave={() => setDropping(false)}
      onDrop={(event) => {
        if (!hasFiles(event)) return;
        event.preventDefault();
        setDropping(false);
        attachFiles(name, [...event.dataTransfer.files]);
      }}
    >
      <ChatHeader name={name} isSettled={!isBusy && Boolean(turns?.length)} />
      {name !== null && !isEmpty ? (
        <Transcript key={name} name={name} turns={turns} live={live} />
      ) : (
        <Greeting name={name} />
      )}
      <div className="column">
        {!turns && <Trouble error={error} />}
        <Composer name={name} isBusy={isBusy} />
      </div>
    </div>
  );
}
