// Which toolboxes and servers a conversation uses. `undefined` is all, also those added later.

import { api, named } from "../api/client";
import { cache } from "../api/queries";
import type { Schema } from "../api/types";
import { complain } from "../parts/Toasts";
import { spoken } from "../text";
import { amend, draftOf } from "./draft";
import { startOverIfGone } from "./gone";

/** The toolboxes and the servers that are switched on, each with its caption. */
export function offeredServers(): Map<string, string> {
  const servers = cache.getQueryData<Schema["ServerInfo"][]>(["servers"]) ?? [];
  const own = servers.filter((it) => it.enabled).map(({ name }) => [name, name] as const);
  return new Map([...Object.entries(spoken().table("toolboxes")), ...own]);
}

export function chosenServers(name: string | null): string[] | undefined {
  const stored = cache.getQueryData<Schema["Conversation"][]>(["conversations", ""]);
  const { servers = stored?.find((it) => it.name === name)?.servers } = draftOf(name);
  const offered = offeredServers();
  return servers?.filter((server) => offered.has(server));
}

/** The draft has it at once, and before the conversation is stored. */
export async function chooseServers(
  name: string | null,
  chosen: string[] | undefined,
): Promise<void> {
  const servers = chosen ?? null;
  amend(name, { servers });
  try {
    if (name === null || (await startOverIfGone(name))) return;
    await api.PUT("/api/conversations/{name}/servers", { ...named(name), body: { servers } });
  } catch (error) {
    complain(error);
  }
}
