import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Check, X } from "lucide-react";
import { type ReactNode, useState } from "react";

import { api, body } from "../api/client";
import type { Schema } from "../api/types";
import { caption } from "../chat/Steps";
import { Button } from "../parts/Button";
import { Confirm } from "../parts/Dialog";
import { Disclosure } from "../parts/Disclosure";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { elapsed, moment, shown } from "../text/format";
import { Grants } from "./Grants";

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
        <p className="muted grow">{t("log_lead")}</p>
        <Button onClick={() => setClearing(true)}>{t("log_clear")}</Button>
      </div>
      <Trouble error={error} />
      {data && (
        <ol className="list">
          {data.entries.toReversed().map((entry, at) => (
            <Entry key={at} entry={entry} />
          ))}
          {!data.entries.length && <li className="muted">{t("log_none")}</li>}
        </ol>
      )}
      {data?.entries.length === limit && (
        <Button onClick={() => setLimit(limit * 2)}>{t("log_more")}</Button>
      )}
      {isClearing && (
        <Confirm
          title={t("log_clear")}
          verb={t("log_clear")}
          action={() => api.DELETE("/api/log")}
          onClose={() => setClearing(false)}
        >
          {t("log_clear_why")}
        </Confirm>
      )}
    </>
  );
}

function Entry({ entry }: { entry: Schema["LogEntry"] }): ReactNode {
  const t = useText();
  const { time, origin, tool, args, decision, outcome, ms } = entry;
  // An outcome may be the code of any fault.
  const ending = t.word("log_words", outcome) ? outcome : "failed";
  const words = [...new Set([origin, decision, ending])].map(
    (code) => t.word("log_words", code) ?? code,
  );
  const summary = (
    <>
      {outcome === "ok" ? <Check className="ok" /> : <X className="failed" />}
      <span className="grow">
        {caption(tool, t)}
        <span className="details block">
          {[moment(time, t), ...words, elapsed(ms, t)].join(" · ")}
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
