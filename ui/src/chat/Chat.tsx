import { type DragEvent, type ReactNode, useState } from "react";

import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { useLive } from "../turns/live";
import { useTranscript } from "../turns/transcript";
import { isOver } from "../turns/turn";
import { ChatHeader } from "./ChatHeader";
import { Composer } from "./Composer";
import { attachFiles } from "./draft";
import { Greeting } from "./Greeting";
import { Transcript } from "./Transcript";

const hasFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes("Files");

export function Chat({ name }: { name: string | null }): ReactNode {
  const t = useText();
  const { data: turns, error } = useTranscript(name);
  const live = useLive((all) => (name === null ? undefined : all.get(name)));
  const [isDropping, setDropping] = useState(false);
  const isBusy = live !== undefined && !isOver(live.turn);

  return (
    <div
      className="chat"
      data-drop={isDropping ? t.chat.drop : undefined}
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
      {name !== null && ((live && !live.isStored) || turns?.length !== 0) ? (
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
