import type { ReactNode } from "react";

import { isWidget } from "../shell";

/** A link to another screen. The widget has room for none, so there it is left out. */
export function PageLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return !isWidget && <a href={to}>{children}</a>;
}
