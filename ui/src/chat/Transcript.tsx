import { memo, type ReactNode, useCallback, useEffect, useRef } from "react";

import { Button } from "../parts/Button";
import { Cure } from "../parts/Cure";
import { complain } from "../parts/Toasts";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import type { Live } from "../turns/live";
import { loadEarlier } from "../turns/transcript";
import { isOver, type Turn } from "../turns/turn";
import { inWords } from "../turns/words";
import { TurnView } from "./TurnView";

interface Props {
  name: string;
  /** Those that are stored, once they have been read. */
  turns: Turn[] | undefined;
  live: Live | undefined;
}

export const Transcript = memo(function Transcript(props: Props): ReactNode {
  const { name, turns = [] } = props;
  const t = useText();
  const live = props.live?.turn;
  const scroller = useRef<HTMLDivElement>(null);
  const [first, last] = [turns[0]?.number ?? 1, turns.at(-1)?.number ?? 0];
  const isStored = props.live?.isStored ?? (live?.number ?? Infinity) <= last;
  const isBusy = live !== undefined && !isOver(live);

  // It is laid out from the bottom, so it follows an answer until the user scrolls away.
  useEffect(() => {
    if (isBusy) scroller.current?.scrollTo({ top: 0 });
  }, [isBusy]);

  return (
    <div className="transcript" ref={scroller}>
      <div className="column">
        {first > 1 && <Earlier name={name} before={first} />}
        {/* A live turn has the key that it will be stored under, so what was opened stays open. */}
        {(live && !isStored ? [...turns, live] : turns).map((turn, at, all) => (
          <TurnView
            key={turn.number ?? last + 1}
            name={name}
            turn={turn}
            isNewest={at === all.length - 1}
          />
        ))}
        {live?.notices.map((notice, at) => (
          <Trouble key={at} report={notice}>
            <Cure cure={notice.cure} />
          </Trouble>
        ))}
        <p className="unseen" role="status">
          {live && !isBusy && inWords(live, t).slice(0, 300)}
        </p>
      </div>
    </div>
  );
});

/** Loads earlier turns as it nears the screen. */
function Earlier({ name, before }: { name: string; before: number }): ReactNode {
  const t = useText();
  const load = useCallback(() => void loadEarlier(name, before).catch(complain), [name, before]);
  const watch = useCallback(
    (button: HTMLButtonElement) => {
      const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && load(), {
        root: button.closest(".transcript"),
        rootMargin: "1500px",
      });
      observer.observe(button);
      return () => observer.disconnect();
    },
    [load],
  );
  return (
    <Button ref={watch} look="quiet" onClick={load}>
      {t("chat_earlier")}
    </Button>
  );
}
