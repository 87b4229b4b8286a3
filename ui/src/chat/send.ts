import { Failure, ownReport, upload } from "../api/client";
import type { Attachment, Order, Picture } from "../api/types";
import { complain } from "../parts/Toasts";
import { chat, go } from "../route";
import { text } from "../text";
import { begin, carryOn, Gone, isBusy } from "../turns/live";
import { nameFor } from "../turns/naming";
import { begun, type Turn } from "../turns/turn";
import { chooseServers, chosenServers } from "./choice";
import { amend, discard, type Draft, draftOf, type Message, putBack } from "./draft";
import { startOver } from "./gone";

/** Sends the draft, unless it is empty or has to wait. So calling this twice sends it once. */
export function sendDraft(name: string | null): void {
  const { text, attachments, reading, editing } = draftOf(name);
  if (!text.trim() || reading.length || isBusy(name)) return;
  amend(name, { text: "", attachments: [], editing: undefined });
  void send(name, { text, attachments, editing });
}

/** Without a name, it starts a conversation and goes there. What can't be sent is a draft again. */
export async function send(name: string | null, message: Message): Promise<void> {
  const { text, attachments = [], editing } = message;
  const servers = chosenServers(name);
  let conversation = name;
  try {
    const order = { text, attachments, servers, call: editing && (await edit(editing, text)) };
    if (name !== null && (await continues(name, carryOn(name, order)))) return;
    conversation = await nameFor(text);
    const starting = begin(conversation, order);
    // What was typed in the meantime comes along.
    amend(conversation, draftOf(null));
    discard(null);
    if (servers) void chooseServers(conversation, servers);
    go(chat(conversation));
    await starting;
  } catch (error) {
    putBack(conversation, message);
    complain(error);
  }
}

/** Runs what a reply's button stands for, and leaves the draft as it is. */
export function choose(name: string, order: Order): void {
  if (isBusy(name)) return;
  continues(name, carryOn(name, { ...order, servers: chosenServers(name) })).catch(complain);
}

/** Whether the conversation was still there to take the turn. If not, the page starts over. */
async function continues(name: string, starting: Promise<void>): Promise<boolean> {
  try {
    await starting;
    return true;
  } catch (error) {
    if (!(error instanceof Gone)) throw error;
    startOver(name);
    return false;
  }
}

/** Runs a turn once more, with these files attached as well. */
export async function retry(name: string, turn: Turn, files: File[] = []): Promise<void> {
  try {
    const added = await Promise.all(files.map(read));
    const old: Order = turn.number ? { again: turn.number } : (turn.order ?? { text: turn.text });
    const attachments = [...(old.attachments ?? []), ...added];
    const order = { ...old, attachments, servers: chosenServers(name) };
    const shown = begun(turn.text, [...turn.attachments, ...added.map((it) => it.name)]);
    if (!isBusy(name)) await continues(name, carryOn(name, order, shown));
  } catch (error) {
    complain(error);
  }
}

async function read(file: File): Promise<Attachment> {
  const uploaded = await upload(file, file.name);
  if (uploaded.kind === "document") return { name: file.name, text: uploaded.text };
  throw new Failure(ownReport("usage", text("composer_not_a_document", { name: file.name })));
}

type Editing = NonNullable<Draft["editing"]>;

async function edit(picture: Editing, edit_prompt: string): Promise<Order["call"]> {
  const { interaction_id: id, path } = "file" in picture ? await keep(picture.file) : picture;
  return id
    ? { tool: "edit_image", args: { previous_interaction_id: id, edit_prompt } }
    : { tool: "edit_local_image", args: { image_path: path, edit_prompt } };
}

async function keep(file: File): Promise<Picture> {
  const kept = await upload(file, file.name, true);
  return { path: (kept.kind === "picture" && kept.path) || file.name };
}
