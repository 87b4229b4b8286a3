import { type ReactNode, useEffect, useState } from "react";

import type { Schema } from "../api/types";
import { focusComposer } from "../chat/draft";
import { choose } from "../chat/send";
import { Button } from "../parts/Button";
import { useText } from "../text";
import { clock, plain } from "../text/format";

type Item = Schema["Item"];

const DAY = 86400;

/** Plain names stand in columns. Items that count down or have buttons get a line each. */
export function Items({ name, items }: { name: string; items: Item[] }): ReactNode {
  if (!items.length) return null;
  const isPlain = items.every(({ due, actions }) => !due && !actions?.length);
  return (
    <ul className={isPlain ? "items" : "cards"}>
      {items.map((item, at) =>
        isPlain ? (
          <li key={at}>
            {plain(item.title)}{" "}
            {item.detail && <span className="details">{plain(item.detail)}</span>}
          </li>
        ) : (
          <Card key={at} name={name} item={item} />
        ),
      )}
    </ul>
  );
}

function Card({ name, item }: { name: string; item: Item }): ReactNode {
  const { title, detail, due } = item;
  const left = useTimeLeft(due);
  // What has rung is past cancelling.
  const actions = left <= 0 ? [] : (item.actions ?? []);
  return (
    <li className="card item">
      <div className="grow">
        <p>{plain(title)}</p>
        {detail && <p className="details">{plain(detail)}</p>}
      </div>
      {due && left > 0 && <Countdown due={due} left={left} />}
      {actions.map(({ label, call }) => {
        const press = (): void => {
          // The title may be someone else's text, which must not pass for the user's words.
          choose(name, { text: label, call });
          focusComposer();
        };
        return (
          <Button key={label} aria-label={plain(`${label}: ${title}`)} onClick={press}>
            {label}
          </Button>
        );
      })}
    </li>
  );
}

/** The milliseconds until a time, or NaN without one. */
function useTimeLeft(due: Item["due"]): number {
  const [now, setNow] = useState(Date.now);
  const left = Date.parse(due ?? "") - now;
  useEffect(() => {
    if (!(left > 0)) return;
    const step = left > (DAY + 60) * 1000 ? 60_000 : 1000;
    const tick = setTimeout(() => setNow(Date.now()), left % step || step);
    return () => clearTimeout(tick);
  }, [left]);
  return left;
}

/** The time that is left: to the second on the last day, and in days before that. */
function Countdown({ due, left }: { due: string; left: number }): ReactNode {
  const t = useText();
  const seconds = Math.ceil(left / 1000);
  return (
    <time className="countdown" role="timer" dateTime={due}>
      {seconds > DAY
        ? new Intl.RelativeTimeFormat(t.lang).format(Math.round(seconds / DAY), "day")
        : clock(seconds)}
    </time>
  );
}
