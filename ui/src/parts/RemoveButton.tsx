import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";

import { useText } from "../text";
import { IconButton } from "./Button";
import { Confirm } from "./Dialog";

interface Props {
  name: string;
  action: () => Promise<unknown>;
  /** What will be lost. */
  children: ReactNode;
}

export function RemoveButton({ name, action, children }: Props): ReactNode {
  const t = useText();
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <IconButton
        icon={Trash2}
        label={t("remove_named", { name })}
        onClick={() => setAsking(true)}
      />
      {isAsking && (
        <Confirm
          title={t("remove_named", { name })}
          verb={t("remove")}
          action={action}
          onClose={() => setAsking(false)}
        >
          {children}
        </Confirm>
      )}
    </>
  );
}
