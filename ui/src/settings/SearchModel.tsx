import type { ReactNode } from "react";

import { api } from "../api/client";
import { useChange, useSettings } from "../api/queries";
import { Choice } from "../parts/fields";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";

const MEGABYTES = { default: 657, small: 220 };

/** Which model searches by meaning, with what each costs to download. */
export function SearchModel(): ReactNode {
  const { searchModel: t } = useText();
  const kept = useSettings().data?.embedding_model ?? "default";
  const change = useChange((model: string) =>
    api.PATCH("/api/settings", { body: { embedding_model: model === "default" ? "" : model } }),
  );
  const options: Record<string, string> = {
    default: t.best(MEGABYTES.default),
    small: t.lighter(MEGABYTES.small),
    none: t.off,
  };
  return (
    <div className="stack tight">
      <Choice
        label={t.label}
        options={options}
        value={change.isPending ? change.variables : kept}
        onChange={(model) => change.mutate(model)}
      />
      <p className="details">{kept in options ? t.why : t.own(kept)}</p>
      <Trouble error={change.error} />
    </div>
  );
}
