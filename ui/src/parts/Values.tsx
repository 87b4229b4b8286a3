import { type ReactNode, useState } from "react";

import type { Arguments } from "../api/types";
import { useText } from "../text";
import { shown } from "../text/format";
import { Button } from "./Button";

const LONGEST = 3000;

/** Names with their values, whole and as text. */
export function Values({ of }: { of: Arguments }): ReactNode {
  return (
    <dl className="values">
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>{shown(name)}</dt>
          <dd>{shown(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The start of a long text, until the rest is asked for. */
export function Clipped(props: { text: string; children: (part: string) => ReactNode }): ReactNode {
  const t = useText();
  const [isWhole, setWhole] = useState(false);
  if (isWhole || props.text.length <= LONGEST) return props.children(props.text);
  return (
    <>
      {props.children(`${props.text.slice(0, LONGEST)}…`)}
      <Button look="quiet" onClick={() => setWhole(true)}>
        {t("show_all")}
      </Button>
    </>
  );
}
