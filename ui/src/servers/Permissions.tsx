import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { api, body, named } from "../api/client";
import { useChange, useGrants } from "../api/queries";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { Choice } from "../parts/fields";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { plain } from "../text/format";
import type { Entry, Permission } from "./entry";

export function Permissions({ server }: { server: Schema["ServerDetails"] }): ReactNode {
  const t = useText();
  const { name, descriptions, digest, doubted } = server;
  const rules = (server.entry as Entry | null)?.permissions ?? {};
  const { data: list } = useQuery({
    queryKey: ["tools"],
    queryFn: () => body(api.GET("/api/tools")),
  });
  const changed =
    list?.tools.filter((it) => it.server === name && it.changed).map((it) => it.name) ?? [];
  const grants = useGrants().data ?? [];
  const isGranted = (tool: string): boolean =>
    grants.some((it) => it.server === name && it.kind === "tool" && it.tool === tool && !it.lapsed);

  const accept = useChange(() =>
    api.POST("/api/servers/{name}/accept", { params: { path: { name }, query: { digest } } }),
  );
  const set = useChange(async ({ tool, permission }: { tool: string; permission: Permission }) => {
    if (isGranted(tool) && permission !== "allow") {
      await api.DELETE("/api/grants/{name}", named(`${name}/${tool}`));
    }
    // Asking is the default, and only the default offers "always" with its question.
    const isDefault = permission === "ask" && !patternFor(rules, tool);
    const body = { permissions: { [tool]: isDefault ? null : permission } };
    await api.PATCH("/api/servers/{name}", { ...named(name), body });
  });
  const permissionOf = (tool: string): Permission | "granted" => {
    if (set.isPending && set.variables.tool === tool) return set.variables.permission;
    if (doubted.includes(tool)) return "ask";
    const own = Object.hasOwn(rules, tool) ? rules[tool] : patternFor(rules, tool);
    return own ?? (isGranted(tool) ? "granted" : "ask");
  };
  // "Always" is an answer to a question, so it is shown here but can't be given.
  const { ask, allow, deny } = t.table("servers_permissions");
  const optionsOf = (tool: string): Record<string, string> =>
    permissionOf(tool) === "granted" ? t.table("servers_permissions") : { ask, allow, deny };

  return (
    <>
      {changed.length > 0 && (
        <div className="well">
          <p>{t("servers_changed")}</p>
          <Button onClick={() => accept.mutate()}>{t("servers_accept")}</Button>
        </div>
      )}
      <Trouble error={set.error ?? accept.error} />
      {Object.entries(descriptions).map(([tool, description]) => (
        <div key={tool} className="permission">
          <p>
            <code>{plain(tool)}</code>{" "}
            {changed.includes(`${name}/${tool}`) && <mark>{t("servers_changed_tool")}</mark>}
            <span className="details block">{plain(description)}</span>
          </p>
          <Choice
            bare
            label={tool}
            options={optionsOf(tool)}
            value={permissionOf(tool)}
            onChange={(it) => set.mutate({ tool, permission: it as Permission })}
          />
        </div>
      ))}
    </>
  );
}

/** The answer of the longest pattern, such as `read_*`, that covers a tool. */
function patternFor(rules: Record<string, Permission>, tool: string): Permission | undefined {
  const covers = (key: string): boolean => key.endsWith("*") && tool.startsWith(key.slice(0, -1));
  const fitting = Object.entries(rules).filter(([key]) => covers(key));
  return fitting.sort(([a], [b]) => b.length - a.length)[0]?.[1];
}
