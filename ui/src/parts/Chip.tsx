import { type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";

import { useText } from "../text";
import { plain } from "../text/format";
import { IconButton } from "./Button";

interface Props {
  icon: LucideIcon;
  name: string;
  onRemove?: () => void;
  children?: ReactNode;
}

export function Chip({ icon: Icon, name, onRemove, children }: Props): ReactNode {
  const t = useText();
  return (
    <span className="chip">
      <Icon />
      <span>{plain(name)}</span>
      {children}
      {onRemove && <IconButton icon={X} label={t("remove_named", { name })} onClick={onRemove} />}
    </span>
  );
}
