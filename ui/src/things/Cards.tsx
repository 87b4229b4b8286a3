import { type ReactNode, useState } from "react";

import { Button } from "../parts/Button";
import { useText } from "../text";

const AT_FIRST = 5;

/** The first few, until the rest are asked for. `note` follows the last of all. */
export function Cards({ children, note }: { children: ReactNode[]; note?: string }): ReactNode {
  const t = useText();
  const [isWhole, setWhole] = useState(children.length <= AT_FIRST + 1);
  return (
    <div className="cards">
      <ol>{isWhole ? children : children.slice(0, AT_FIRST)}</ol>
      {isWhole ? (
        note && <p className="muted">{note}</p>
      ) : (
        <Button look="quiet" onClick={() => setWhole(true)}>
          {t("show_more", { count: children.length - AT_FIRST })}
        </Button>
      )}
    </div>
  );
}
