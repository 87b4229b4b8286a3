import { type ReactNode, useCallback } from "react";

import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { settle } from "../parts/presses";
import { useText } from "../text";
import { plain } from "../text/format";
import { COMPOSER, draftOf, focusComposer } from "./draft";
import { choose } from "./send";

interface Props {
  /** The conversation's. */
  name: string;
  choices: Schema["Choice"][];
  /** Only the newest turn's offer can be accepted. */
  isOpen: boolean;
}

/** What a sentence may have meant. Enter in the empty message box accepts the first choice. */
export function Offer({ name, choices, isOpen }: Props): ReactNode {
  const t = useText();
  const answerEnter = useCallback(
    (first: HTMLButtonElement) => {
      // The Enter that sent the sentence may come twice, or still be held.
      settle(first);
      const accept = (event: KeyboardEvent): void => {
        const { text, attachments, editing } = draftOf(name);
        const isInEmptyBox =
          document.activeElement?.id === COMPOSER && !text && !attachments.length && !editing;
        const isEnter = event.key === "Enter" && !event.shiftKey && !event.repeat;
        if (isInEmptyBox && isEnter && !first.hasAttribute("data-settling")) first.click();
      };
      addEventListener("keydown", accept, true);
      return () => removeEventListener("keydown", accept, true);
    },
    [name],
  );
  return (
    <div className="row wrap" role="group" aria-label={t("turn_offer")}>
      {t("turn_offer")}
      {choices.map(({ label }, at) => {
        const isFirst = isOpen && at === 0;
        const press = (): void => {
          choose(name, { text: label });
          focusComposer();
        };
        return (
          <Button key={at} ref={isFirst ? answerEnter : null} disabled={!isOpen} onClick={press}>
            {plain(label)}
            {isFirst && <kbd aria-hidden>Enter</kbd>}
          </Button>
        );
      })}
    </div>
  );
}
