// Checks the page's Fluent files, and writes the types that let `tsc` check each use of a text.
// The page's own parser is small and fast, and passes over whatever it can't read.
//
// Usage: node scripts/texts.js LOCALES SOURCES

import console from "node:console";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

import { lineOffset, parse, Visitor } from "@fluent/syntax";

const [locales, sources] = process.argv.slice(2);

function report(place, fault) {
  console.error(`${place}: ${fault}`);
  process.exitCode = 1;
}

/** The TypeScript type of each variable in a pattern. What chooses a plural is a number. */
class Variables extends Visitor {
  types = {};

  constructor(pattern) {
    super();
    this.visit(pattern);
  }

  visitVariableReference({ id }) {
    this.types[id.name] ??= "string | number";
  }

  visitSelectExpression(node) {
    if (node.selector.type === "VariableReference") this.types[node.selector.id.name] = "number";
    this.genericVisit(node);
  }
}

/** Each text of a language, by its id: where it stands, and its variables. */
function read(lang) {
  const texts = new Map();
  const folder = join(locales, lang, "page");
  for (const name of readdirSync(folder).filter((it) => it.endsWith(".ftl"))) {
    const source = readFileSync(join(folder, name), "utf8");
    const placeOf = ({ span }) => `${join(folder, name)}:${lineOffset(source, span.start) + 1}`;
    const add = (id, node) => {
      if (texts.has(id)) report(placeOf(node), `${id} is also at ${texts.get(id).place}`);
      texts.set(id, { place: placeOf(node), variables: new Variables(node.value).types });
    };
    for (const entry of parse(source).body) {
      for (const fault of entry.annotations ?? []) report(placeOf(fault), fault.message);
      if (entry.type !== "Message") continue;
      if (entry.value) add(entry.id.name, entry);
      for (const it of entry.attributes) add(`${entry.id.name}.${it.id.name}`, it);
    }
  }
  return texts;
}

function compare(english, lang) {
  const texts = read(lang);
  const names = ({ variables }) => Object.keys(variables).sort().join(", ") || "none";
  for (const [id, { place }] of english) {
    if (!texts.has(id)) report(place, `${id} is missing in ${lang}`);
  }
  for (const [id, text] of texts) {
    if (!english.has(id)) report(text.place, `${id} is missing in en`);
    else if (names(text) !== names(english.get(id))) {
      report(text.place, `${id} has the variables ${names(text)}, not ${names(english.get(id))}`);
    }
  }
}

function reportUnused(english) {
  const files = readdirSync(sources, { recursive: true }).filter((it) =>
    /(?<!\.d)\.tsx?$/.test(it),
  );
  const code = files.map((file) => readFileSync(join(sources, file), "utf8")).join("\n");
  for (const [id, { place }] of english) {
    if (!new RegExp(`["\`]${id.split(".")[0]}[".]`).test(code)) report(place, `${id} is not used`);
  }
}

function typesOf(english) {
  const [messages, tables] = [[], {}];
  for (const [id, { variables }] of english) {
    const fields = Object.entries(variables).map(([name, type]) => `"${name}": ${type}`);
    messages.push(`  "${id}": [${fields.length ? `{ ${fields.join("; ")} }` : ""}];\n`);
    const [table, code] = id.split(".");
    if (code) (tables[table] ??= []).push(`"${code}"`);
  }
  const rows = Object.entries(tables).map(([id, codes]) => `  "${id}": ${codes.join(" | ")};\n`);
  return `export interface Messages {\n${messages.join("")}}\nexport interface Tables {\n${rows.join("")}}\n`;
}

const english = read("en");
for (const folder of readdirSync(locales, { withFileTypes: true })) {
  if (folder.isDirectory() && folder.name !== "en") compare(english, folder.name);
}
reportUnused(english);
writeFileSync(join(sources, "text/ids.d.ts"), typesOf(english));
