import { type CompositionEvent, type KeyboardEvent, useRef } from "react";

interface Handlers {
  onKeyDown: (event: KeyboardEvent) => void;
  onCompositionEnd: (event: CompositionEvent) => void;
}

const HANGUL = /\p{Script=Hangul}$/u;
/** What browsers report for a key that the input method has taken. */
const TAKEN = 229;

/**
 * Calls `submit` for Enter, with the syllable that was still being composed in the text.
 *
 * In Korean a syllable is open until the next key, so Enter both closes it and sends. In Japanese
 * and Chinese it only confirms a conversion. Most input methods then pass Enter on a second time,
 * and some don't, so `submit` must do nothing once its text is gone.
 */
export function useEnter(submit: () => void): Handlers {
  const state = useRef({ isWanted: false, wasHangul: false });
  return {
    onKeyDown(event) {
      const isEnter = event.key === "Enter" || /^(Numpad)?Enter$/.test(event.code);
      const sends = isEnter && !event.shiftKey;
      state.current.isWanted = sends && event.nativeEvent.isComposing;
      if (!sends || event.nativeEvent.isComposing) return;
      event.preventDefault();
      // WebKit ends the composition first, and then reports the key that ended it.
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else tells it apart
      if (event.keyCode !== TAKEN || state.current.wasHangul) submit();
    },
    onCompositionEnd({ data }) {
      const wasHangul = HANGUL.test(data);
      // Firefox reports the finished text only after this event.
      if (state.current.isWanted && wasHangul) setTimeout(submit);
      state.current = { isWanted: false, wasHangul };
    },
  };
}
