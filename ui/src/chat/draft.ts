// What has been typed and attached but not sent, for each conversation.

import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";

import { upload } from "../api/client";
import type { Attachment, Picture } from "../api/types";
import { complain, tell } from "../parts/Toasts";
import { text } from "../text";
import { fileName } from "../text/format";

/** A picture stays in this tab until it is sent, so that no copy is left if it never is. */
interface Dropped {
  file: File;
}

export interface Draft {
  text: string;
  attachments: Attachment[];
  /** The files that are still being read. */
  reading: File[];
  /** With a picture, the sentence says how to change it. */
  editing?: (Picture | Dropped) & { name: string };
  /** The name of a dropped picture that a reload has taken. */
  lost?: string;
  /** A choice that was made in this tab. `null` is all of them. */
  servers?: string[] | null;
}

export type Message = Pick<Draft, "text"> & Partial<Pick<Draft, "attachments" | "editing">>;

type Drafts = Record<string, Draft | undefined>;

export const COMPOSER = "composer";
const LARGEST_MB = 100;
const EMPTY: Draft = { text: "", attachments: [], reading: [] };

const useDrafts = create(
  persist<Drafts>(() => ({}), {
    name: "jipsa.drafts",
    storage: createJSONStorage(() => sessionStorage),
    partialize: lasting,
  }),
);

/** What outlives a reload. The browser has room for only so many attachments. */
function lasting(all: Drafts): Drafts {
  let room = 1_000_000;
  const keep = (it: Draft): Draft => ({
    ...it,
    attachments: it.attachments.filter(({ text }) => (room -= text.length) >= 0),
    reading: [],
    editing: it.editing && "file" in it.editing ? undefined : it.editing,
    lost: it.editing && "file" in it.editing ? it.editing.name : undefined,
  });
  return Object.fromEntries(Object.entries(all).map(([key, it]) => [key, it && keep(it)]));
}

/** Prefixed, since a conversation may be called `constructor`. */
const key = (name: string | null): string => `c:${name ?? ""}`;

export const useDraft = (name: string | null): Draft => useDrafts((all) => all[key(name)]) ?? EMPTY;

export const draftOf = (name: string | null): Draft => useDrafts.getState()[key(name)] ?? EMPTY;

export function amend(name: string | null, change: Partial<Draft>): void {
  useDrafts.setState({ [key(name)]: { ...draftOf(name), ...change } });
}

/** Makes a message a draft again, ahead of what has been typed since. */
export function putBack(name: string | null, { text, attachments = [], editing }: Message): void {
  const newer = draftOf(name);
  amend(name, {
    text: [text, newer.text].filter(Boolean).join(" "),
    attachments: [...attachments, ...newer.attachments],
    editing: editing ?? newer.editing,
  });
}

export function discard(name: string | null): void {
  useDrafts.setState({ [key(name)]: undefined });
}

/** Says once which pictures have to be attached again. */
export function tellOfLostPictures(): void {
  for (const [at, draft] of Object.entries(useDrafts.getState())) {
    if (!draft?.lost) continue;
    tell(text("connection_picture_lost", { name: draft.lost }));
    useDrafts.setState({ [at]: { ...draft, lost: undefined } });
  }
}

export function focusComposer(): void {
  document.getElementById(COMPOSER)?.focus();
}

export function editPicture(name: string | null, picture: Picture): void {
  amend(name, { editing: { ...picture, name: fileName(picture.path) } });
  focusComposer();
}

export function attachText(name: string | null, attachment: Attachment): void {
  amend(name, { attachments: [...draftOf(name).attachments, attachment] });
}

export function attachFiles(name: string | null, files: File[]): void {
  for (const file of files) {
    if (file.size > LARGEST_MB << 20)
      tell(text("composer_too_large", { name: file.name, megabytes: LARGEST_MB }));
    else attachFile(name, file).catch(complain);
  }
  focusComposer();
}

async function attachFile(name: string | null, file: File): Promise<void> {
  amend(name, { reading: [...draftOf(name).reading, file] });
  try {
    const read = await upload(file, file.name);
    if (read.kind === "document") attachText(name, { name: file.name, text: read.text });
    else if (draftOf(name).editing) tell(text("composer_one_picture", { name: file.name }));
    else amend(name, { editing: { name: file.name, file } });
  } finally {
    amend(name, { reading: draftOf(name).reading.filter((other) => other !== file) });
  }
}
