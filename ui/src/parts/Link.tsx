import type { MouseEvent, ReactNode } from "react";

import { shell } from "../shell";

/** A link that leaves Jipsa. It always shows where to, and anything but a web address stays text. */
export function Link({ to, children }: { to?: string; children?: ReactNode }): ReactNode {
  const url = to && URL.canParse(to) ? new URL(to) : undefined;
  if (!url || !["http:", "https:", "mailto:"].includes(url.protocol)) return children;
  const where = url.host || url.pathname;
  const isItsAddress = typeof children === "string" && [url.href, where, to].includes(children);
  const leave = (event: MouseEvent): void => {
    if (shell) event.preventDefault();
    void shell?.openLink(url.href);
  };
  return (
    <a href={url.href} title={url.href} target="_blank" rel="noreferrer" onClick={leave}>
      {children}
      {(!isItsAddress || url.username !== "" || !children.includes(where)) && (
        <bdi className="destination"> ({where})</bdi>
      )}
    </a>
  );
}
