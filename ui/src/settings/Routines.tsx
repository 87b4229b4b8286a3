import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";

import { api, named } from "../api/client";
import { useChange, useRoutines } from "../api/queries";
import type { Schema } from "../api/types";
import { chosenServers } from "../chat/choice";
import { Button } from "../parts/Button";
import { Disclosure } from "../parts/Disclosure";
import { Field } from "../parts/fields";
import { RemoveButton } from "../parts/RemoveButton";
import { complain } from "../parts/Toasts";
import { Trouble } from "../parts/Trouble";
import { Values } from "../parts/Values";
import { chat, go } from "../route";
import { useText } from "../text";
import { caption, shown } from "../text/format";
import { begin, isBusy } from "../turns/live";

export function Routines(): ReactNode {
  const t = useText();
  const { data, error } = useRoutines();
  const routines = data?.routines;
  return (
    <>
      <p className="muted">{t("routines_lead")}</p>
      <Trouble error={error} />
      {data?.errors.map((report, at) => (
        <Trouble key={at} report={report} />
      ))}
      {routines && (
        <ul className="list">
          {routines.map((routine) => (
            <Routine key={routine.name} routine={routine} />
          ))}
          {!routines.length && <li className="muted">{t("routines_none")}</li>}
        </ul>
      )}
    </>
  );
}

function Routine({ routine }: { routine: Schema["Routine"] }): ReactNode {
  const t = useText();
  const { name, sentence, plan, params, exposed } = routine;
  const [given, setGiven] = useState<Record<string, string>>({});
  const approve = useChange(() => api.POST("/api/routines/{name}/approve", named(name)));
  const run = (): void => {
    const order = { routine: { name, params: given }, servers: chosenServers(name) };
    if (!isBusy(name)) begin(name, order).catch(complain);
    go(chat(name));
  };
  const steps = plan.steps.map(({ tool, args, each }, at) => (
    <div key={at} className="well">
      <strong>{caption(tool, t)}</strong>
      {each && <Values of={{ each }} />}
      <Values of={args} />
    </div>
  ));
  return (
    <li className="stack tight">
      <div className="row">
        <div className="grow">
          <h2>{name}</h2>
          <p className="details">{sentence}</p>
        </div>
        <Button icon={Play} onClick={run}>
          {t("routines_run")}
        </Button>
        <RemoveButton name={name} action={() => api.DELETE("/api/routines/{name}", named(name))}>
          {t("routines_remove_why")}
        </RemoveButton>
      </div>
      {Object.entries(params).map(([key, saved]) => (
        <Field
          key={key}
          label={key}
          value={given[key] ?? shown(saved)}
          onChange={(value) => setGiven({ ...given, [key]: value })}
        />
      ))}
      {exposed ? (
        <>
          {steps}
          <p>{t("routines_exposed")}</p>
          <Trouble error={approve.error} />
          <Button onClick={() => approve.mutate()}>{t("routines_approve")}</Button>
        </>
      ) : (
        <Disclosure summary={t("routines_steps", { count: steps.length })}>{steps}</Disclosure>
      )}
    </li>
  );
}
