// A conversation's name is something that the user said, so it must not outlive the conversation.

import { chat, isShowing } from "../route";
import { dismiss, isUnsaved } from "../turns/live";
import { forget, lastNumber } from "../turns/transcript";
import { amend, discard, draftOf, putBack } from "./draft";

/** Drops all that the page holds under a name that is gone. */
export function leave(name: string, next: string | null): void {
  if (isShowing(name)) location.replace(chat(next));
  for (const drop of [forget, dismiss, discard]) drop(name);
}

/** Becomes a new conversation, with what was typed and chosen. */
export function startOver(name: string): void {
  const draft = draftOf(name);
  putBack(null, draft);
  if (draft.servers !== undefined) amend(null, { servers: draft.servers });
  leave(name, null);
}

/** Starts over if the conversation was erased or renamed elsewhere, and says whether it was. */
export async function startOverIfGone(name: string): Promise<boolean> {
  const isGone = !isUnsaved(name) && !(await lastNumber(name)) && !isUnsaved(name);
  if (isGone) startOver(name);
  return isGone;
}
