import type { ReactNode } from "react";

import { api } from "../api/client";
import { useChange, useSettings } from "../api/queries";
import { Choice } from "../parts/fields";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";

const MEGABYTES = { default: 657, small: 220 };

/** Which model searches by meaning, with what each costs to download. */
export function SearchModel(): ReactNode {
  const t = useText();
  const kept = useSettings().data?.embedding_model ?? "default";
  const change = useChange((model: string) =>
    api.PATCH("/api/settings", { body: { embedding_model: model === "default" ? "" : model } }),
  );
  const options: Record<string, string> = {
    default: t("search_model_best", { megabytes: MEGABYTES.default }),
    small: t("search_model_lighter", { megabytes: MEGABYTES.small }),
    none: t("search_model_off"),
  };
  return (
    <div className="stack tight">
      <Choice
        label={t("search_model_label")}
        options={options}
        value={change.isPending ? change.variables : kept}
        onChange={(model) => change.mutate(model)}
      />
      <p className="details">
        {kept in options ? t("search_model_why") : t("search_model_own", { model: kept })}
      </p>
      <Trouble error={change.error} />
    </div>
  );
}
