// A model's answer is Markdown, but the paths, sums and names in it are seldom escaped.

import type { Definition, FootnoteDefinition, Link, List, Nodes, Parent, Root, Text } from "mdast";
import type { Processor } from "unified";
import { visit } from "unist-util-visit";

import { accidents, spanOf, spelledOut } from "./literals";

/** Escaping one pair of marks may pair up two others, though seldom. */
const MOST_ROUNDS = 4;

const WEB = /^(https?:\/\/|mailto:)/i;
/** The end of a host: a common domain, or a country's that is not also a file's extension. */
const DOMAIN =
  /\.(com|net|org|edu|gov|mil|int|info|biz|app|dev|xyz|(?!cs|db|gz|js|md|ps|py|rb|rs|sh|ts|xz)[a-z]{2})$/i;

/** A remark plugin that loses no text to accidental markup. */
export function asMeant(this: Processor): void {
  const parse = this.parser;
  if (!parse) return;
  // A tag is text, and the lines after it are still Markdown.
  const data = this.data() as { micromarkExtensions?: object[] };
  (data.micromarkExtensions ??= []).push({ disable: { null: ["htmlFlow", "htmlText"] } });

  this.parser = (source, file) => {
    let tree = parse(source, file) as Root;
    const escape = (places: number[]): boolean => {
      if (!places.length) return false;
      for (const at of [...new Set(places)].sort((a, b) => b - a)) {
        source = `${source.slice(0, at)}\\${source.slice(at)}`;
      }
      tree = parse(source, file) as Root;
      return true;
    };
    escape(spelledOut(source, tree));
    for (let round = 0; round < MOST_ROUNDS && escape(accidents(source, tree)); round++);
    restore(source, tree);
    return tree;
  };
}

/** Puts back what the page would drop or change, though it was parsed rightly. */
function restore(source: string, tree: Root): void {
  const working = workingDefinitions(tree);
  const written = (node: Nodes): string => source.slice(...spanOf(node));
  const asText = (node: Nodes, next?: Nodes): Nodes[] => {
    switch (node.type) {
      case "definition":
      case "footnoteDefinition":
        if (working.has(labelOf(node))) return [node];
        return [{ type: "paragraph", children: [text(written(node))] }];
      case "linkReference":
      case "imageReference":
        return [working.has(node.identifier) ? node : text(written(node))];
      case "link":
        return linkAsMeant(node, written(node), next);
      default:
        return [node];
    }
  };
  visit(tree, (node) => {
    if (node.type === "list" && node.ordered) keepNumbers(node, written);
    // Cells beyond the header's would be left out.
    if (node.type === "table") {
      const length = Math.max(...node.children.map((row) => row.children.length));
      node.align = Array.from({ length }, (_, at) => node.align?.[at] ?? null);
    }
    if (!("children" in node)) return;
    const { children }: Parent = node;
    const restored = children.flatMap((child, at) => asText(child, children[at + 1]));
    Object.assign(node, { children: restored });
  });
}

function linkAsMeant(link: Link, written: string, next?: Nodes): Nodes[] {
  // `a[i](x)` leads nowhere.
  const leadsSomewhere = /[/\\#]|^[a-z]+:|\.\w+$/i.test(link.url);
  if (written.startsWith("[")) return [leadsSomewhere ? link : text(written)];
  const inner = isAddress(link, next) ? [link] : link.children;
  // `<xs:element>` and `Kim <kim@example.com>` keep their brackets.
  const isBracketed = written.startsWith("<") && !WEB.test(written.slice(1));
  return isBracketed ? [text("<"), ...inner, text(">")] : inner;
}

const text = (value: string): Text => ({ type: "text", value });

/** The labels that are both used, and defined as a web address or a footnote. */
function workingDefinitions(tree: Root): Set<string> {
  const [used, defined] = [new Set<string>(), new Set<string>()];
  visit(tree, (node) => {
    if (node.type === "linkReference" || node.type === "imageReference") used.add(node.identifier);
    if (node.type === "footnoteReference") used.add(`^${node.identifier}`);
    if (node.type === "footnoteDefinition" || (node.type === "definition" && WEB.test(node.url))) {
      defined.add(labelOf(node));
    }
  });
  return new Set([...used].filter((label) => defined.has(label)));
}

const labelOf = ({ type, identifier }: Definition | FootnoteDefinition): string =>
  type === "definition" ? identifier : `^${identifier}`;

/** Whether bare text that looks like an address is one, unlike `logo@2x.png` or `git@host.com:a`. */
function isAddress({ url, children: [label] }: Link, next?: Nodes): boolean {
  if (label?.type === "text" && WEB.test(label.value)) return true;
  const [host = ""] = url.replace(WEB, "").split(/[/:?#]/);
  return DOMAIN.test(host) && !(next?.type === "text" && /^:\S/.test(next.value));
}

/** A browser counts on from the first number, which is right only for "1. 1. 1.". */
function keepNumbers(list: List, written: (node: Nodes) => string): void {
  const numbers = list.children.map((item) => parseInt(written(item)));
  if (numbers.every((number) => number === 1)) return;
  list.children.forEach(
    (item, at) => (item.data = { hProperties: { value: String(numbers[at]) } }),
  );
}
