// A reply as text that leaves the page: copied, read aloud or exported.

import { pictureAt } from "../api/client";
import type { Part, Picture } from "../api/types";
import type { Text } from "../text";
import { caption, explained, fileName } from "../text/format";
import { turns } from "./transcript";
import type { Turn } from "./turn";

/** A part's own text is for a terminal, and may name a command. */
const partInWords = (part: Part, t: Text): string =>
  part.text && "report" in part ? explained(part.report, t) : part.text;

export const inWords = ({ parts }: Turn, t: Text): string =>
  parts
    .map((part) => partInWords(part, t))
    .filter(Boolean)
    .join("\n");

/** A whole conversation as one Markdown file, with its pictures inside. */
export async function exported(name: string, t: Text): Promise<string> {
  const blocks = [`# ${name}`];
  for (const { text, attachments, steps, parts } of await turns(name)) {
    blocks.push(
      `## ${t("chat_you")}`,
      text,
      ...attachments.map((it) => `📎 ${it}`),
      `## ${t("name")}`,
    );
    for (const { tool, state } of steps)
      if (state === "unfinished")
        blocks.push(`*${caption(tool, t)}: ${t("turn_states.unfinished")}*`);
    for (const part of parts) {
      if (part.type === "pictures")
        blocks.push(...(await Promise.all(part.pictures.map((it) => embedded(it, t)))));
      else blocks.push(partInWords(part, t));
      if (part.type === "prose" && part.unfinished) blocks.push(`*${t("export_unfinished")}*`);
    }
  }
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

async function embedded({ path }: Picture, t: Text): Promise<string> {
  const bytes = await pictureAt(path).catch(() => undefined);
  if (!bytes) return `*${t("export_picture_gone", { name: fileName(path) })}*`;
  const reader = new FileReader();
  reader.readAsDataURL(bytes);
  await new Promise((resolve) => (reader.onloadend = resolve));
  return `![${t("things_picture")}](${reader.result as string})`;
}
