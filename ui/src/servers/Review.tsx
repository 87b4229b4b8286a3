import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, body, named, reportOf } from "../api/client";
import { cache, useChange } from "../api/queries";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { Field, Tick, toggled } from "../parts/fields";
import { settle } from "../parts/presses";
import { Trouble } from "../parts/Trouble";
import { Values } from "../parts/Values";
import { useText } from "../text";
import { plain, shown } from "../text/format";
import type { Entry } from "./entry";

/** What the user gives in the place of variables that are not set. */
type Typed = Record<string, string>;

interface Props {
  /** What was pasted, or `null` for the settings of other clients. */
  text: string | null;
  found: Schema["Imported"];
  onBack: () => void;
  onAdded: () => void;
}

/** Shows exactly what would run. Nothing does until it is tested or added. */
export function Review({ text, found, onBack, onAdded }: Props): ReactNode {
  const t = useText();
  const { servers, present, skipped } = found;
  const [only, setOnly] = useState(servers.map(({ name }) => name));
  const [allowPrivate, setAllowPrivate] = useState(false);
  const isPrivate = servers.some((it) => it.needs_allow_private && only.includes(it.name));
  const [values, setValues] = useState<Record<string, Typed>>({});
  /** The service refuses any server that is no longer as it is shown here. */
  const requestFor = (names: string[]): Schema["Import"] => {
    const chosen = servers.filter(({ name }) => names.includes(name));
    const reviewed = Object.fromEntries(chosen.map(({ name, digest }) => [name, digest]));
    return { text, only: names, reviewed, values, allow_private: allowPrivate };
  };

  const add = useChange(async () => {
    await api.POST("/api/import", { body: { ...requestFor(only), enable: true } });
    // Their tools are listed meanwhile. A failure shows beside its server.
    const tests = only.map((name) => api.POST("/api/servers/{name}/test", named(name)));
    void Promise.allSettled(tests).then(() => cache.invalidateQueries());
    onAdded();
  });
  return (
    <>
      {servers.length > 0 && (
        <ul className="list">
          {servers.map((server) => (
            <Candidate
              key={server.name}
              server={server}
              request={requestFor([server.name])}
              onType={(typed) => setValues({ ...values, [server.name]: typed })}
            >
              {servers.length > 1 ? (
                <Tick
                  checked={only.includes(server.name)}
                  onChange={(is) => setOnly(toggled(only, server.name, is))}
                >
                  {server.name}
                </Tick>
              ) : (
                <h3>{server.name}</h3>
              )}
            </Candidate>
          ))}
        </ul>
      )}
      {servers.length > 0 && <p>{t("servers_trust")}</p>}
      {isPrivate && (
        <Tick checked={allowPrivate} onChange={setAllowPrivate}>
          {t("servers_private")}
        </Tick>
      )}
      {present.length > 0 && <p>{t("servers_present", { names: present.join(", ") })}</p>}
      {skipped.map((report, at) => (
        <Trouble key={at} report={report} />
      ))}
      <Trouble error={add.error} />
      <footer ref={settle}>
        <Button autoFocus onClick={onBack}>
          {t("back")}
        </Button>
        <Button
          look="primary"
          disabled={!only.length || (isPrivate && !allowPrivate)}
          busy={add.isPending}
          onClick={() => add.mutate()}
        >
          {t("servers_add_these", { count: only.length })}
        </Button>
      </footer>
    </>
  );
}

interface CandidateProps {
  server: Schema["Candidate"];
  request: Schema["Import"];
  onType: (typed: Typed) => void;
  /** Its heading. */
  children: ReactNode;
}

function Candidate({ server, request, onType, children }: CandidateProps): ReactNode {
  const t = useText();
  const { name, source, target, variables, dropped, warnings } = server;
  const { url, cwd, env, headers } = server.entry as Entry;
  const given = { ...(cwd && { cwd }), ...env, ...headers };
  const test = useMutation({
    mutationFn: () => body(api.POST("/api/import/test", { body: request })),
  });
  const typed = request.values?.[name] ?? {};
  const unset = [...new Set(variables.filter((it) => it.missing).map((it) => it.variable))];
  const notes = [
    source,
    ...variables.map(
      ({ variable, to, missing }) => !missing && t("servers_discloses", { variable, to }),
    ),
    dropped.length > 0 && t("servers_dropped", { keys: dropped.join(", ") }),
    ...warnings.map((warning) => warning.message),
  ];
  return (
    <li className="stack tight">
      <div className="row" ref={settle}>
        <div className="grow">{children}</div>
        <Button busy={test.isPending} onClick={() => test.mutate()}>
          {t("servers_test")}
        </Button>
      </div>
      <p>{url ? t("servers_connects") : t("servers_runs")}</p>
      <pre>{plain(target)}</pre>
      {Object.keys(given).length > 0 && (
        <>
          <p>{t("servers_given")}</p>
          <Values of={given} />
        </>
      )}
      {notes.filter(Boolean).map((note, at) => (
        <p key={at} className="details">
          {note}
        </p>
      ))}
      {unset.length > 0 && <p>{t("servers_unset")}</p>}
      {unset.map((variable) => (
        <Field
          key={variable}
          label={variable}
          type="password"
          value={typed[variable] ?? ""}
          onChange={(value) => onType({ ...typed, [variable]: value })}
        />
      ))}
      {reportOf(test.error).cure?.type === "sign_in" ? (
        <p>{t("servers_sign_in_later")}</p>
      ) : (
        <Trouble error={test.error} />
      )}
      <div role="status">
        {test.data && <strong>{t("servers_tools", { count: test.data.tools.length })}</strong>}
      </div>
      {test.data?.tools.map((tool, at) => (
        <p key={at}>
          <code>{shown(tool.name)}</code>
          <span className="details block">{shown(tool.description ?? "")}</span>
        </p>
      ))}
    </li>
  );
}
