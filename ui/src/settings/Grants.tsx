import type { ReactNode } from "react";

import { api, named } from "../api/client";
import { useChange, useGrants } from "../api/queries";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { caption, plain } from "../text/format";

/** All that runs unasked. */
export function Grants(): ReactNode {
  const t = useText();
  const { data: grants, error } = useGrants();
  if (!grants?.length) return <Trouble error={error} />;
  return (
    <section className="stack tight">
      <h2>{t("log_grants")}</h2>
      <ul className="list">
        {grants.map((grant) => (
          <Grant key={grant.id} grant={grant} />
        ))}
      </ul>
    </section>
  );
}

function Grant({ grant }: { grant: Schema["GrantInfo"] }): ReactNode {
  const t = useText();
  const revoke = useChange(() => api.DELETE("/api/grants/{name}", named(grant.id)));
  const details = [
    (grant.kind === "trust" || grant.kind === "trusted") && t("log_trusted"),
    (grant.kind === "allow" || grant.kind === "trusted") && t("log_by_settings"),
    grant.kind === "flow" && t("log_from", { source: caption(grant.source, t) }),
    grant.asks_to_replace && t("log_asks_to_replace"),
    grant.lapsed ? t("log_lapsed") : grant.paused && t(`log_paused.${grant.paused}`),
  ];
  return (
    <li className="row">
      <div className="grow">
        {plain("tool" in grant ? `${grant.server}/${grant.tool}` : grant.server)}
        <p className="details">{details.filter(Boolean).join(" · ")}</p>
        <Trouble error={revoke.error} />
      </div>
      <Button busy={revoke.isPending} onClick={() => revoke.mutate()}>
        {t("log_revoke")}
      </Button>
    </li>
  );
}
