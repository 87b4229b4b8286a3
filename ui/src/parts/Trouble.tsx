import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

import { reportOf } from "../api/client";
import type { Report } from "../api/types";

interface Props {
  error?: Error | null;
  report?: Report | null;
  /** A way to put it right. */
  children?: ReactNode;
}

export const isForTerminal = (advice: string): boolean => /\bjipsa [a-z]|\s--\w/.test(advice);

/** What went wrong, if anything did. */
export function Trouble({ error, report, children }: Props): ReactNode {
  const { message, hint } = report ?? (error ? reportOf(error) : { message: "" });
  return (
    message && (
      <div className="trouble" role="alert">
        <CircleAlert />
        <div>
          <p>{message}</p>
          {hint && !isForTerminal(hint) && <p className="muted">{hint}</p>}
          {children}
        </div>
      </div>
    )
  );
}
