import type { components } from "./schema";

export type Schema = components["schemas"];
export type Report = Schema["Report"];
export type Part = Schema["ReplyPart"];
export type View<Type extends Part["type"]> = Extract<Part, { type: Type }>;
export type Citation = Schema["Citation"];
export type FileCard = Schema["FileCard"];
export type Picture = Schema["Picture"];
export type TurnEvent = Schema["Event"];
export type Arguments = Record<string, unknown>;

export interface Attachment {
  name: string;
  text: string;
}

/** What starts a turn: a sentence, a call, an earlier turn's number or a routine. */
export interface Order extends Pick<Schema["Sentence"], "text" | "call" | "again" | "servers"> {
  routine?: { name: string; params: Record<string, string> };
  attachments?: Attachment[];
}
