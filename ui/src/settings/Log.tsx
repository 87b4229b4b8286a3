import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Check, X } from "lucide-react";
import { type ReactNode, useState } from "react";

import { api, body, named } from "../api/client";
import { useChange, useGrants } from "../api/queries";
import type { Schema } from "../api/types";
import { caption } from "../chat/Steps";
import { Button } from "../parts/Button";
import { Confirm } from "../parts/Dialog";
import { Disclosure } from "../parts/Disclosure";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { elapsed, moment, shown, worded } from "../text/format";

const PAGE = 50;

export function Log(): ReactNode {
  const t = useText();
  const [limit, setLimit] = useState(PAGE);
  const [isClearing, setClearing] = useState(false);
  const { data, error } = useQuery({
    queryKey: ["log", limit],
    queryFn: () => body(api.GET("/api/log", { params: { query: { limit } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <Grants />
      <div className="row">
        <p className="muted grow">{t.log.lead}</p>
        <Button onClick={() => setClearing(true)}>{t.log.clear}</Button>
      </div>
      <Trouble error={error} />
      {data && (
        <ol className="list">
          {data.entries.toReversed().map((entry, at) => (
            <Entry key={at} entry={entry} />
          ))}
          {!data.entries.length && <li className="muted">{t.log.none}</li>}
        </ol>
      )}
      {data?.entries.length === limit && (
        <Button onClick={() => setLimit(limit * 2)}>{t.log.more}</Button>
      )}
      {isClearing && (
        <Confirm
          title={t.log.clear}
          verb={t.log.clear}
          action={() => api.DELETE("/api/log")}
          onClose={() => setClearing(false)}
        >
          {t.log.clearWhy}
        </Confirm>
      )}
    </>
  );
}

function Entry({ entry }: { entry: Schema["LogEntry"] }): ReactNode {
  const t = useText();
  const { time, origin, tool, args, decision, outcome, ms } = entry;
  const words = [...new Set([origin, decision, outcome])].map((code) => worded(t.log.words, code));
  const summary = (
    <>
      {outcome === "ok" ? <Check className="ok" /> : <X className="failed" />}
      <span className="grow">
        {caption(tool, t)}
        <span className="details block">
          {[moment(time, t), ...words, elapsed(ms)].join(" · ")}
        </span>
      </span>
    </>
  );
  return (
    <li>
      <Disclosure className="entry" summary={summary}>
        <pre>{shown(args)}</pre>
      </Disclosure>
    </li>
  );
}

function Grants(): ReactNode {
  const t = useText();
  const { data: grants } = useGrants();
  const revoke = useChange((name: string) => api.DELETE("/api/grants/{name}", named(name)));
  if (!grants?.length) return null;
  return (
    <section className="stack tight">
      <h2>{t.log.grants}</h2>
      <ul className="list">
        {grants.map((grant, at) => {
          const name = grant.kind === "trust" ? grant.server : `${grant.server}/${grant.tool}`;
          const details = [
            grant.kind === "trust" && t.log.trusted,
            grant.kind === "flow" && t.log.from(caption(grant.source, t)),
            grant.lapsed && t.log.lapsed,
          ];
          return (
            <li key={at} className="row">
              <div className="grow">
                {name}
                <p className="details">{details.filter(Boolean).join(" · ")}</p>
              </div>
              <Button onClick={() => revoke.mutate(name)}>{t.log.revoke}</Button>
            </li>
          );
        })}
      </ul>
      <Trouble error={revoke.error} />
    </section>
  );
}
