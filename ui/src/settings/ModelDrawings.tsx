import { type ReactNode, useState } from "react";

import { api } from "../api/client";
import { useChange } from "../api/queries";
import { Tick } from "../parts/fields";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";

/** Whether Gemini keeps what it draws. It takes effect at the click. */
export function ModelDrawings({ kept }: { kept: boolean }): ReactNode {
  const t = useText();
  const [chosen, setChosen] = useState(kept);
  const change = useChange((keep_drawings: boolean) =>
    api.PATCH("/api/settings", { body: { keep_drawings } }),
  );
  const choose = (keep: boolean): void => {
    setChosen(keep);
    change.mutate(keep, { onError: () => setChosen(kept) });
  };
  return (
    <>
      <Tick checked={chosen} onChange={choose}>
        {t.model.keepDrawings}
      </Tick>
      <Trouble error={change.error} />
    </>
  );
}
