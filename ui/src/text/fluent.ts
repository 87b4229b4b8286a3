import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";

import type { Messages, Tables } from "./ids";

/** A message by its id, or a table's entry as `table.code`. */
export type Translate = <Id extends keyof Messages>(id: Id, ...args: Messages[Id]) => string;

/** The page's texts in one language. A table is a message whose attributes name a set of codes. */
export interface Text extends Translate {
  table: <Id extends keyof Tables>(id: Id) => Record<Tables[Id], string>;
  /** A table's entry for a code that it may lack. */
  word: (table: keyof Tables, code: string) => string | undefined;
  lang: string;
}

/** The sources are parsed when the first text is needed. */
export function textOf(lang: string, sources: string[]): Text {
  let parsed: FluentBundle | undefined;
  const bundle = (): FluentBundle => (parsed ??= parse(lang, sources));

  const format = (id: string, args?: Record<string, FluentVariable>): string | undefined => {
    const [, name = "", code] = /^(\w+)(?:\.(.*))?$/s.exec(id) ?? [];
    const message = bundle().getMessage(name);
    const pattern = code === undefined ? message?.value : message?.attributes[code];
    return pattern ? bundle().formatPattern(pattern, args) : undefined;
  };
  const t = (id: string, args?: Record<string, FluentVariable>): string => format(id, args) ?? id;
  const table = (id: string): Record<string, string> => {
    const codes = Object.keys(bundle().getMessage(id)?.attributes ?? {});
    return Object.fromEntries(codes.map((code) => [code, t(`${id}.${code}`)]));
  };
  const word = (id: string, code: string): string | undefined => format(`${id}.${code}`);
  return Object.assign(t, { table, word, lang }) as Text;
}

function parse(lang: string, sources: string[]): FluentBundle {
  // Isolating marks would be copied along with a name.
  const bundle = new FluentBundle(lang, { useIsolating: false });
  for (const source of sources) bundle.addResource(new FluentResource(source));
  return bundle;
}
