// A citation is a range of the source. It passes through Markdown as a plain word, which no markup
// can break apart, and is put back afterwards.

import type { ElementContent, Root } from "hast";
import { SKIP, visit } from "unist-util-visit";

import type { Citation } from "../../api/types";

export interface Piece {
  text: string;
  citation?: Citation;
}

/** The whole text, with every second piece a citation. */
export function piecesOf(text: string, citations: Citation[] = []): Piece[] {
  if (!citations.length) return [{ text }];
  // The service counts characters, where a string's index counts UTF-16 units.
  const letters = Array.from(text);
  const edges = [0, ...citations.flatMap(({ start, end }) => [start, end])];
  return edges.map((start, at) => ({
    text: letters.slice(start, edges[at + 1]).join(""),
    citation: at % 2 ? citations[(at - 1) / 2] : undefined,
  }));
}

/** The source to parse, and a rehype plugin that makes each citation a `data` of its piece's index. */
export function shielded(pieces: Piece[]): { source: string; restore: () => (tree: Root) => void } {
  let mark = "cited";
  while (pieces.some(({ text }) => text.includes(mark))) mark += "q";
  const word = new RegExp(`${mark}(\\d+)x`, "g");
  const source = pieces
    .map(({ text, citation }, at) => (citation ? `${mark}${at}x` : text))
    .join("");

  const asText = (text: string): string =>
    text.replace(word, (all, at) => pieces[Number(at)]?.text ?? all);
  const asNode = (value: string, at: number): ElementContent =>
    at % 2
      ? { type: "element", tagName: "data", properties: { value }, children: [] }
      : { type: "text", value };
  const restore = (tree: Root): void => {
    // A link that leads somewhere is followed as a whole, and so holds no citation.
    visit(tree, "element", (link) => {
      if (!["a", "img"].includes(link.tagName)) return;
      for (const [name, value] of Object.entries(link.properties)) {
        if (typeof value === "string") link.properties[name] = asText(value);
      }
      if (URL.canParse(String(link.properties.href)))
        visit(link, "text", (label) => void (label.value = asText(label.value)));
    });
    visit(tree, "text", ({ value }, at = 0, parent) => {
      const nodes = value.split(word).map(asNode);
      parent?.children.splice(at, 1, ...nodes);
      return [SKIP, at + nodes.length];
    });
  };
  return { source, restore: () => restore };
}
