// Between an entry of `mcp.json` and the form that shows it.

export type Permission = "allow" | "ask" | "deny";

/** The keys that the page knows. It leaves the others as they are. */
export interface Entry {
  command?: string;
  args?: string[];
  cwd?: string;
  env?: Record<string, string>;
  url?: string;
  headers?: Record<string, string>;
  allowPrivate?: boolean;
  permissions?: Record<string, Permission>;
}

export type Pair = [name: string, value: string];

export interface Fields {
  kind: "local" | "remote";
  command: string;
  /** One on each line. */
  args: string;
  env: Pair[];
  url: string;
  headers: Pair[];
}

export const fieldsOf = (entry: Entry): Fields => ({
  kind: entry.url ? "remote" : "local",
  command: entry.command ?? "",
  args: entry.args?.join("\n") ?? "",
  env: Object.entries(entry.env ?? {}),
  url: entry.url ?? "",
  headers: Object.entries(entry.headers ?? {}),
});

export function entryOf(fields: Fields): Entry {
  if (fields.kind === "remote") return { url: fields.url.trim(), headers: table(fields.headers) };
  const [command, ...args] = [...words(fields.command.trim()), ...fields.args.split("\n")];
  return { command, args: args.filter((arg) => arg.trim()), env: table(fields.env) };
}

/** The JSON merge patch that turns the form's part of `old` into `fields`. */
export function patchOf(old: Entry, fields: Fields): Record<string, unknown> {
  const { command = null, args = null, url = null, env, headers } = entryOf(fields);
  const erased = (names = {}): object =>
    Object.fromEntries(Object.keys(names).map((it) => [it, null]));
  return {
    ...{ command, args, url },
    env: env ? { ...erased(old.env), ...env } : null,
    headers: headers ? { ...erased(old.headers), ...headers } : null,
  };
}

/** People paste a whole command line. A path may hold spaces, so it goes on until a flag. */
function words(line: string): string[] {
  const found = line.matchAll(/"([^"]*)"|'([^']*)'|^\S*[\\/].*?(?=\s+--?\w|$)|\S+/g);
  return [...found].map(([all, double, single]) => double ?? single ?? all);
}

/** A bare address stands for a server that is named after its host. */
export function settingsOf(pasted: string): string {
  const url = pasted.trim();
  if (!/^https?:\S+$/.test(url) || !URL.canParse(url)) return pasted;
  return JSON.stringify({
    mcpServers: { [new URL(url).hostname.replace(/^(mcp|www|api)\./, "")]: { url } },
  });
}

const table = (pairs: Pair[]): Record<string, string> =>
  Object.fromEntries(
    pairs.map(([name, value]) => [name.trim(), value] as const).filter(([name]) => name),
  );
