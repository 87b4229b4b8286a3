import { create } from "zustand";

import { type Text, textOf, type Translate } from "./fluent";

export type { Text };

const FILES = Object.entries(
  import.meta.glob<string>("../../../locales/*/page/*.ftl", {
    eager: true,
    query: "?raw",
    import: "default",
  }),
).map(([path, source]) => ({ lang: path.split("/").at(-3) ?? "", source }));

/** One for each folder of `locales/`. */
export const LANGUAGES = [...new Set(FILES.map(({ lang }) => lang))];

/** What a language calls itself. */
export const ownName = (lang: string): string =>
  new Intl.DisplayNames(lang, { type: "language" }).of(lang) ?? lang;

function load(locale: string): { t: Text } {
  const lang = LANGUAGES.find((it) => it === locale.split("-")[0]) ?? "en";
  const sources = FILES.flatMap((file) => (file.lang === lang ? file.source : []));
  return { t: textOf(lang, sources) };
}

const useSpoken = create(() => load(navigator.language));

export const useText = (): Text => useSpoken().t;

/** For code outside a component. */
export const spoken = (): Text => useSpoken.getState().t;

export const text: Translate = (id, ...args) => spoken()(id, ...args);

export function speak(lang: string): void {
  if (lang !== spoken().lang) useSpoken.setState(load(lang));
  document.documentElement.lang = lang;
}
