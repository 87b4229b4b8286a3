import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

import { reportOf } from "../api/client";
import type { Report } from "../api/types";
import { useText } from "../text";
import { adviceOf, plain } from "../text/format";
import { Disclosure } from "./Disclosure";

interface Props {
  error?: Error | null;
  report?: Report | null;
  /** A way to put it right. */
  children?: ReactNode;
}

/** What went wrong, if anything did. What another program printed is folded away. */
export function Trouble({ error, report = error && reportOf(error), children }: Props): ReactNode {
  const t = useText();
  if (!report) return null;
  const { message, quote } = report;
  const advice = adviceOf(report, t);
  return (
    <div className="trouble" role="alert">
      <CircleAlert />
      <div>
        <p>{quote?.sentence ?? message}</p>
        {advice && <p className="muted">{advice}</p>}
        {children}
        {quote && (
          <Disclosure summary={t("turn_details")}>
            <pre>{plain(quote.output)}</pre>
          </Disclosure>
        )}
      </div>
    </div>
  );
}
