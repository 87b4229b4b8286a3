import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Check, X } from "lucide-react";
import { type ReactNode, useState } from "react";

import { api, body } from "../api/client";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { Confirm } from "../parts/Dialog";
import { Disclosure } from "../parts/Disclosure";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { caption, elapsed, moment, plain, shown } from "../text/format";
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
      {data?.errors?.map((report, at) => (
        <Trouble key={at} report={report} />
      ))}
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
  const { time, tool, args, words, outcome, ms } = entry;
  const summary = (
    <>
      {outcome === "ok" ? <Check className="ok" /> : <X className="failed" />}
      <span className="grow">
        {caption(tool, t)}
        <span className="details block">
          {[moment(time, t), words.origin, words.decision, elapsed(ms, t)].join(" · ")}
        </span>
        {outcome !== "ok" && <span className="details block">{plain(words.outcome)}</span>}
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
