import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface Props {
  summary: ReactNode;
  children: ReactNode;
  className?: string;
  startsOpen?: boolean;
}

/** Its contents are not rendered, and so not fetched, until it is opened. */
export function Disclosure({
  summary,
  children,
  className = "",
  startsOpen = false,
}: Props): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details
      className={`disclosure ${className}`}
      open={startsOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        {summary}
        <ChevronRight className="chevron" />
      </summary>
      {isOpen && <div className="disclosed">{children}</div>}
    </details>
  );
}
