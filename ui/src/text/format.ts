import type { Report } from "../api/types";
import type { Text } from ".";

const UNITS = [
  ["year", 365 * 86400],
  ["month", 30 * 86400],
  ["week", 7 * 86400],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
] as const;

export function ago(seconds: number, t: Text): string {
  const unit = UNITS.find(([, length]) => seconds >= length);
  const format = new Intl.RelativeTimeFormat(t.lang);
  return unit ? format.format(-Math.floor(seconds / unit[1]), unit[0]) : t("just_now");
}

export const since = (time: string, t: Text): string =>
  ago((Date.now() - Date.parse(time)) / 1000, t);

export const date = (time: string, t: Text): string =>
  new Date(time).toLocaleDateString(t.lang, { dateStyle: "medium" });

export const moment = (time: string, t: Text): string =>
  new Date(time).toLocaleString(t.lang, { dateStyle: "short", timeStyle: "short" });

export const elapsed = (ms: number, t: Text): string =>
  ms < 1000 ? t("milliseconds", { count: ms }) : t("seconds", { count: ms / 1000 });

/** `4:05` or `1:04:05`. */
export function clock(seconds: number): string {
  const [h, m, s] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const two = (n: number): string => String(n).padStart(2, "0");
  return h ? `${h}:${two(m)}:${two(s)}` : `${m}:${two(s)}`;
}

export const compact = (count: number, t: Text): string =>
  count.toLocaleString(t.lang, { notation: "compact" });

export const fileName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

export const folderOf = (path: string): string => path.replace(/[\\/][^\\/]*$/, "");

/** Spells out the characters that would hide or reorder their neighbours, as in `gpj.exe`. */
export const plain = (text: string): string =>
  text.replace(
    /[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16) ?? ""}}`,
  );

/** A text as it is, and anything else as JSON. */
export const shown = (value: unknown): string =>
  plain(typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2));

/** What would help. A report's `hint` says so too, but to a terminal. */
export function adviceOf({ advice, cure }: Report, t: Text): string {
  const install = cure?.type === "install" && t("cure_install", { program: cure.program });
  const variable = cure?.type === "set_variable" && t("cure_set_variable", { name: cure.name });
  return [advice, install, variable].filter(Boolean).join(" ");
}

export const explained = (report: Report, t: Text): string =>
  report.kind === "cancelled"
    ? t("turn_stopped")
    : `${report.message} ${adviceOf(report, t)}`.trim();

/** A built-in tool in words. Another server's keeps its name. */
export const caption = (tool: string, t: Text): string => t.word("tools", tool) ?? plain(tool);
