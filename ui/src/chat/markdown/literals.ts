// Finds the characters that Markdown would take for markup, and that a writer meant as themselves.

import type { Delete, Emphasis, ListItem, Nodes, Root, Strong } from "mdast";
import { SKIP, visit } from "unist-util-visit";

/** A backslash that escapes nothing, as in a path or a regular expression. */
const BARE_BACKSLASH =
  /(?<!\\)\\[\p{L}\p{N}]|(?:\b[a-z]:|[%¯]|^\W*\.)\\(?!\\)|(?<![\d\\])\\\.|^[^\w\\]*\\\\[\p{L}\p{N}](?!.*\\\\)/iu;

const ALWAYS = [
  // A product, a mask or a blank to fill in.
  /(?<=\d)\*(?=\d)|\*{4,}|_{4,}/g,
  // A comparison at the start of a line, which is no quotation.
  /(?<=^ *)>(?=[=\d])/gm,
];

/** The names between double underscores that are commonly written with nothing around them. */
const DUNDER =
  /^(all|call|class|dict|dirname|doc|enter|eq|exit|file|future|getattr|getitem|hash|init|iter|len|MACOSX|main|name|new|next|proto|pycache|repr|slots|str|tests|version)$/;

/** Where a source spells out paths and the like. No place in code or an address counts. */
export function spelledOut(source: string, tree: Root): number[] {
  const places = [
    ...backslashes(source),
    ...ALWAYS.flatMap((pattern) => [...source.matchAll(pattern)].flatMap(marksOf)),
  ];
  const verbatim = verbatimSpans(source, tree);
  return places.filter((at) => !verbatim.some(([start, end]) => start <= at && at < end));
}

/** Where a tree has markup that the source had only by accident. */
export function accidents(source: string, tree: Root): number[] {
  const places: number[] = [];
  visit(tree, (node) => {
    if (node.type === "listItem") places.push(...falseNumbering(source, node));
    if (node.type !== "emphasis" && node.type !== "strong" && node.type !== "delete") return;
    const [start, end] = spanOf(node);
    if (isMeant(source, node)) return;
    places.push(start, end - 1, ...(node.type === "emphasis" ? [] : [start + 1, end - 2]));
  });
  return places;
}

export const spanOf = ({ position }: Nodes): [number, number] => [
  position?.start.offset ?? 0,
  position?.end.offset ?? 0,
];

/** Those of each path. It may hold spaces, so it reaches to the end of its line. */
function* backslashes(source: string): Generator<number> {
  let isInPath = false;
  for (const { 0: word, index } of source.matchAll(/\S+|\n/g)) {
    if (word === "\n" || word.startsWith("\\")) isInPath = false;
    if (word.includes("\\")) isInPath ||= BARE_BACKSLASH.test(word);
    // In a table, `\|` is the only way to write a bar.
    if (isInPath) yield* [...word.matchAll(/\\(?!\|)/g)].map((it) => index + it.index);
  }
}

function isMeant(source: string, node: Emphasis | Strong | Delete): boolean {
  const [start, end] = spanOf(node);
  const width = node.type === "emphasis" ? 1 : 2;
  const before = source.charAt(start - 1);
  const inside = source.slice(start + width, end - width);
  const after = source.slice(end, end + 2);
  if (/[\\/]/.test(before) || /^[,)]/.test(inside)) return false;
  if (node.type === "delete") return !/[\p{L}\p{N}]/u.test(before);

  if (source[start] === "_") {
    const isInName = /[.^;)-]/.test(before) || /^(\.\w|[(\\/])/.test(after);
    return !isInName && !(width === 2 && DUNDER.test(inside));
  }
  // `w*h*d` and `*.txt, a*.md`
  if (width === 1) return !/[\p{L}\p{N})\]%.-]/u.test(before) && !/^[./]/.test(inside);
  // `**/build/**` and `x**2 + y**2`. Korean has no space before a particle, or after one.
  const isPower = /[\w)]/.test(before) && /^[\w(-]/.test(inside) && !/^[a-z]{2,}$/i.test(inside);
  return !isPower && !/^\/(\*|.*\/$)/.test(inside);
}

/** The dot of a year, a date or a bare number that opens a line, which makes no list. */
function falseNumbering(source: string, item: ListItem): number[] {
  const text = source.slice(...spanOf(item));
  const isFalse = /^(\d{4,}|0\d+)[.)]|^\d+\. \d+\.(\s|$)|^\d+[.)]\s*$/.test(text);
  return isFalse ? [spanOf(item)[0] + text.search(/[.)]/)] : [];
}

/** Where a backslash would be shown rather than obeyed. */
function verbatimSpans(source: string, tree: Root): [number, number][] {
  const spans: [number, number][] = [];
  visit(tree, (node) => {
    const [start, end] = spanOf(node);
    const label = node.type === "link" && source[start] === "[" && node.children.at(-1);
    if (label) spans.push([spanOf(label)[1], end]);
    else if (["code", "inlineCode", "link", "thematicBreak"].includes(node.type))
      spans.push([start, end]);
    else return;
    return label ? undefined : SKIP;
  });
  return spans;
}

const marksOf = ({ 0: text, index }: RegExpExecArray): number[] =>
  [...text.matchAll(/[*_~<>[\]]/g)].map((mark) => index + mark.index);
