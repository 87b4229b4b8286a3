import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import { useChange } from "../api/queries";
import { Tick } from "../parts/fields";
import { Trouble } from "../parts/Trouble";

interface Props {
  setting: "keep_drawings" | "read_photos";
  on: boolean;
  children: string;
}

/** A setting that is on or off. It takes effect at the click. */
export function Switch({ setting, on, children }: Props): ReactNode {
  const [chosen, setChosen] = useState(on);
  const change = useChange((value: boolean) =>
    api.PATCH("/api/settings", { body: { [setting]: value } }),
  );
  const choose = (value: boolean): void => {
    setChosen(value);
    change.mutate(value, { onError: () => setChosen(on) });
  };
  return (
    <>
      <Tick checked={chosen} onChange={choose}>
        {children}
      </Tick>
      <Trouble error={change.error} />
    </>
  );
}
