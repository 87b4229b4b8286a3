import type { MouseEvent, ReactNode } from "react";

import { shownConversation } from "../route";
import { isWidget, shell } from "../shell";

/** A link to another screen. The widget has room for none, so it turns to the main window. */
export function PageLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  if (!isWidget) return <a href={to}>{children}</a>;
  // The app opens only conversations, where the same link leads on.
  const leave = (event: MouseEvent): void => {
    if (shell) event.preventDefault();
    void shell?.openMain(shownConversation());
  };
  return (
    <a href={`/${to}`} target="_blank" onClick={leave}>
      {children}
    </a>
  );
}
