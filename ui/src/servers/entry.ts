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
  oauth?: { clientId?: string };
  permissions?: Record<string, Permission>;
}

/** A variable or a header. */
export interface Pair {
  name: string;
  value: string;
  /** The name under which it is saved. The service keeps that value until another is typed. */
  saved?: string;
}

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
  args: entry.args?.map(lineOf).join("\n") ?? "",
  env: savedPairs(entry.env),
  url: entry.url ?? "",
  headers: savedPairs(entry.headers),
});

/** `old` is the entry that the form was filled from. */
export function entryOf(fields: Fields, old: Entry = {}): Entry {
  if (fields.kind === "remote") return { url: fields.url.trim(), headers: table(fields.headers) };
  const [command, ...first] =
    fields.command === old.command ? [old.command] : words(fields.command.trim());
  const lines = fields.args.split("\n").filter((line) => line.trim());
  const untouched = (line: string): string | undefined =>
    old.args?.find((arg) => lineOf(arg) === line);
  const args = [...first, ...lines.map((line) => untouched(line) ?? argumentOf(line))];
  return { command, args, env: table(fields.env) };
}

/** The JSON merge patch that turns `old` into `fields`, and names only what was touched. */
export function patchOf(old: Entry, fields: Fields): Record<string, unknown> {
  const { command = null, args = null, url = null } = entryOf(fields, old);
  const before = fieldsOf(old);
  const isTouched = (...keys: (keyof Fields)[]): boolean =>
    fields.kind !== before.kind || keys.some((key) => fields[key] !== before[key]);
  return {
    ...(isTouched("command", "args") && { command, args }),
    ...(isTouched("url") && { url }),
    env: changes(before.env, fields.kind === "local" ? fields.env : []),
    headers: changes(before.headers, fields.kind === "remote" ? fields.headers : []),
  };
}

function changes(before: Pair[], after: Pair[]): Record<string, unknown> {
  const patch = new Map<string, unknown>(before.map(({ name }) => [name, null]));
  for (const { name, value, saved } of after.filter(({ name }) => name.trim())) {
    const key = name === saved ? name : name.trim();
    if (value || saved === undefined) patch.set(key, value);
    else if (key === saved) patch.delete(key);
    else patch.set(key, { from: saved });
  }
  return Object.fromEntries(patch);
}

const savedPairs = (values: Record<string, string> = {}): Pair[] =>
  Object.keys(values).map((name) => ({ name, value: "", saved: name }));

/** Each argument has one line, even one that is blank or holds a line break. */
function lineOf(arg: string): string {
  const line = arg.replaceAll("\n", "⏎").replaceAll("\r", "␍");
  return line.trim() ? line : `"${line}"`;
}

const argumentOf = (line: string): string =>
  line
    .replace(/^"(\s*)"$/, "$1")
    .replaceAll("⏎", "\n")
    .replaceAll("␍", "\r");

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
    pairs.map(({ name, value }) => [name.trim(), value] as const).filter(([name]) => name),
  );
