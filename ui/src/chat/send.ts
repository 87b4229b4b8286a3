import { chat, go } from "../route";
import { isBusy, type Order, start } from "../turns/live";
import { nameFor } from "../turns/naming";
import { amend, type Draft, draftOf } from "./draft";

/** Sends the draft, unless it is empty or has to wait. So calling this twice sends it once. */
export function sendDraft(name: string | null, servers: string[] | undefined): void {
  const { text, attachments, reading, editing } = draftOf(name);
  if (!text.trim() || reading.length || isBusy(name)) return;
  amend(name, { text: "", attachments: [], editing: undefined });
  void send(name, { text, attachments, servers, call: editing && edit(editing, text) });
}

/** Without a name, it starts a conversation and goes there. */
export async function send(name: string | null, order: Order): Promise<void> {
  if (name !== null) return start(name, order);
  const given = await nameFor(order.text);
  start(given, order);
  // What was typed in the meantime comes along, as does the choice of servers.
  amend(given, draftOf(null));
  amend(null, { text: "", servers: undefined });
  go(chat(given));
}

function edit(picture: NonNullable<Draft["editing"]>, edit_prompt: string): Order["call"] {
  const { interaction_id: id, path } = picture;
  return id
    ? { tool: "edit_image", args: { previous_interaction_id: id, edit_prompt } }
    : { tool: "edit_local_image", args: { image_path: path, edit_prompt } };
}
