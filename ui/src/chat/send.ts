import { upload } from "../api/client";
import { complain } from "../parts/Toasts";
import { chat, go } from "../route";
import { begin, carryOn, Gone, isBusy, type Order } from "../turns/live";
import { nameFor } from "../turns/naming";
import type { Picture } from "../turns/things";
import type { Turn } from "../turns/turn";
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
    if (name !== null && (await continues(name, order))) return;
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

/** Whether the conversation was still there to take the turn. If not, the page starts over. */
async function continues(name: string, order: Order): Promise<boolean> {
  try {
    await carryOn(name, order);
    return true;
  } catch (error) {
    if (!(error instanceof Gone)) throw error;
    startOver(name);
    return false;
  }
}

export function retry(name: string, { number, text, source, steps: [step] }: Turn): void {
  if (isBusy(name)) return;
  // No rule edits a picture, so that call was the user's own choice.
  const isEdit = source === "rules" && step?.tool.startsWith("edit_");
  const call = isEdit && step ? { tool: step.tool, args: step.planned } : undefined;
  const order = { text, call, attachments_of: number, servers: chosenServers(name) };
  continues(name, order).catch(complain);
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
