import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { textOf } from "../../src/text/fluent";

export const LOCALES = join(import.meta.dirname, "../../../locales");

export function sourcesIn(lang: string) {
  const folder = join(LOCALES, lang, "page");
  return readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
}

export const textIn = (lang: string) => textOf(lang, sourcesIn(lang));
