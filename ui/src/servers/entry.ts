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

/** People paste a whole command line. A path is left whole, since it may hold spaces. */
function words(line: string): string[] {
  if (/^[^\s"']*[\\/]/.test(line)) return [line];
  return [...line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([all, a, b]) => a ?? b ?? all);
}

const table = (pairs: Pair[]): Record<string, string> =>
  Object.fromEntries(
    pairs.map(([name, value]) => [name.trim(), value] as const).filter(([name]) => name),
  );
