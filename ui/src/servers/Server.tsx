import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, body, named, reportOf } from "../api/client";
import { useChange } from "../api/queries";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { Disclosure } from "../parts/Disclosure";
import { RemoveButton } from "../parts/RemoveButton";
import { tell } from "../parts/Toasts";
import { Trouble } from "../parts/Trouble";
import type { ServerTask } from "../route";
import { useText } from "../text";
import { plain } from "../text/format";
import { Edit } from "./Edit";
import type { Entry } from "./entry";
import { Permissions } from "./Permissions";

interface Props {
  server: Schema["ServerInfo"];
  /** Given if a cure has led to this server. */
  task?: ServerTask;
}

const bringUp = (row: HTMLElement | null): void => row?.focus();

export function Server({ server, task }: Props): ReactNode {
  const t = useText();
  const { name, enabled, target, tools, error, warnings } = server;
  const [isEditing, setEditing] = useState(task === "edit");
  const { data: details } = useQuery({
    queryKey: ["server", name],
    queryFn: () => body(api.GET("/api/servers/{name}", named(name))),
  });
  const entry = (details?.entry ?? {}) as Entry;

  const examine = async (): Promise<void> => {
    const found = await body(api.POST("/api/servers/{name}/test", named(name)));
    tell(`${name}: ${t("servers_tools", { count: found.tools.length })}`);
  };
  const work = {
    test: examine,
    signIn: () => api.POST("/api/servers/{name}/login", named(name)).then(examine),
    on: () => patch(name, { disabled: null }),
    off: () => patch(name, { disabled: true }),
  };
  const act = useChange((action: keyof typeof work): Promise<unknown> => work[action]());
  const doing = act.isPending ? act.variables : undefined;
  const fault = act.error ? reportOf(act.error) : error;
  const actions =
    task === "sign-in" || fault?.cure?.type === "sign_in" || doing === "signIn"
      ? (["test", "signIn"] as const)
      : (["test"] as const);

  return (
    <li className="stack tight" tabIndex={-1} ref={task && bringUp}>
      <div className="row">
        <h2 className="grow">{name}</h2>
        <input
          type="checkbox"
          role="switch"
          aria-label={t("servers_on", { name })}
          checked={doing === "on" || (enabled && doing !== "off")}
          onChange={() => act.mutate(enabled ? "off" : "on")}
        />
      </div>
      <code className="details">{plain(target)}</code>
      <Trouble report={fault} />
      {[...warnings.map((it) => it.message), doing === "signIn" && t("servers_signing_in")].map(
        (note, at) =>
          note && (
            <p key={at} className="details">
              {note}
            </p>
          ),
      )}
      {details && tools ? (
        <Disclosure
          startsOpen={task === "tools"}
          summary={t("servers_permissions_of", { count: tools })}
        >
          <Permissions server={details} />
        </Disclosure>
      ) : null}
      <div className="row wrap">
        {enabled &&
          actions.map((action) => (
            <Button key={action} busy={doing === action} onClick={() => act.mutate(action)}>
              {action === "test" ? t("servers_test") : t("servers_sign_in")}
            </Button>
          ))}
        <Button disabled={!details?.entry} onClick={() => setEditing(true)}>
          {t("servers_edit")}
        </Button>
        <span className="grow" />
        <RemoveButton name={name} action={() => api.DELETE("/api/servers/{name}", named(name))}>
          {t("servers_remove_why")}
        </RemoveButton>
      </div>
      {isEditing && details && <Edit name={name} entry={entry} onClose={() => setEditing(false)} />}
    </li>
  );
}

const patch = (name: string, body: Record<string, unknown>): Promise<unknown> =>
  api.PATCH("/api/servers/{name}", { ...named(name), body });
