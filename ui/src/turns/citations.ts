// Finds the places where a reply names one of its turn's own files, or a time in one of its videos.

import type { FileHit, Sources } from "./things";

export type Piece =
  | { text: string; file?: undefined; video?: undefined }
  | { text: string; file: FileHit; video?: undefined }
  | { text: string; file?: undefined; video: string; second: number };

const TIME = String.raw`(?<![\d:])(?:\d{1,2}:)?\d{1,3}:[0-5]\d(?![\d:])`;

export function cite(text: string, sources: Sources): Piece[] {
  const names = sources.files.map((file) => file.name).sort((a, b) => b.length - a.length);
  const patterns = [...names.map(wholeName), ...(sources.watched.length ? [TIME] : [])];
  if (!patterns.length) return [{ text }];

  let before = "";
  return text.split(new RegExp(`(${patterns.join("|")})`)).map((part, at) => {
    before += part;
    if (at % 2 === 0) return { text: part };
    const file = sources.files.find(({ name }) => name === part);
    if (file) return { text: part, file };
    const lead = before.slice(0, -part.length);
    const isCited = isInVideo(part, lead, text.slice(before.length), sources.captions);
    const video = isCited && videoOf(before, sources);
    return video ? { text: part, video, second: secondOf(part) } : { text: part };
  });
}

/** Whether a time is a place in a video, rather than a time of day, a score or a verse. */
function isInVideo(time: string, before: string, after: string, captions: unknown[]): boolean {
  if (/\[[\d\s:,~–-]*$/.test(before)) return true;
  if (/(오전|오후|아침|저녁|밤|새벽) ?$/.test(before) || /^ ?([ap]\.?m\b|o'clock)/i.test(after)) {
    return false;
  }
  const material = JSON.stringify(captions);
  const isIn = (pattern: string): boolean =>
    (material.match(new RegExp(pattern, "g")) ?? []).some((it) => secondOf(it) === secondOf(time));
  const isMarked = isIn(String.raw`(?<=\[)${TIME}|(?<="start_s":)\d+`);
  const isSpoken = isIn(String.raw`(?<!\[)${TIME}`);
  // A model is told to cite as (title, MM:SS), and may name a moment between two captions.
  const isCitation = /(\(|\([^)]*[,~–-] ?)$/.test(before) && /^ ?[),~–-]/.test(after);
  return isCitation ? isMarked || !isSpoken : isMarked && !isSpoken;
}

const secondOf = (time: string): number =>
  time.split(":").reduce((sum, digits) => sum * 60 + Number(digits), 0);

/** `a.txt` is not cited by `data.txt`. Hangul has no such edge after it, as particles follow. */
const wholeName = (name: string): string =>
  String.raw`(?<![\w가-힣])${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?!\w)`;

/** The only video that was read, or else the one whose title was named last. */
function videoOf(before: string, { videos, watched }: Sources): string | undefined {
  if (new Set(watched).size === 1) return watched[0];
  const named = videos.filter(({ id, title }) => watched.includes(id) && before.includes(title));
  return named.sort((a, b) => before.lastIndexOf(b.title) - before.lastIndexOf(a.title))[0]?.id;
}
