import { create } from "zustand";

import { en, type Text } from "./en";
import { ko } from "./ko";

export type { Text };

export const useText = create<Text>(() => (navigator.language.startsWith("ko") ? ko : en));

/** For code outside a component. */
export const text = useText.getState;

export function speak(lang: "en" | "ko"): void {
  useText.setState({ en, ko }[lang], true);
  document.documentElement.lang = lang;
}
