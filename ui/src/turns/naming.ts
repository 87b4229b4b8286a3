import { Failure, ownReport } from "../api/client";
import { conversations } from "../api/queries";
import { text } from "../text";
import { useLive } from "./live";

const LONGEST = 40;

/** A name is part of an address, where `..` would mean something else. */
const isUsableName = (name: string): boolean => /[\p{L}\p{N}]/u.test(name);

export function checkName(name: string): void {
  if (!isUsableName(name)) throw new Failure(ownReport("usage", text("chat_bad_name")));
}

/** A new conversation is named after its first sentence, which costs no model call. */
export async function nameFor(sentence: string): Promise<string> {
  const letters = Array.from(sentence.normalize().replace(/\s+/g, " ").trim());
  const start = letters.slice(0, LONGEST).join("").trim() + (letters.length > LONGEST ? "…" : "");
  const wanted = isUsableName(start) ? start : text("sidebar_new");

  const existing = await conversations().catch(() => []);
  const taken = new Set([...existing.map(({ name }) => name), ...useLive.getState().keys()]);
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`;
  return name;
}
