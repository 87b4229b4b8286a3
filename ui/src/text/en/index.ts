import { chat } from "./chat";
import { connection } from "./connection";
import { files } from "./files";
import { model } from "./model";
import { servers } from "./servers";

export const en = {
  lang: "en",
  name: "Jipsa",
  justNow: "just now",
  back: "Back",
  cancel: "Cancel",
  close: "Close",
  copy: "Copy",
  copied: "Copied",
  next: "Continue",
  remove: "Remove",
  removeNamed: (name: string): string => `Remove ${name}`,
  save: "Save",
  showAll: "Show all",
  showMore: (n: number): string => `Show ${n} more`,
  optional: "optional",

  settings: {
    title: "Settings",
    sections: {
      general: "General",
      model: "Model",
      folders: "Folders",
      routines: "Routines",
      log: "Log",
      agents: "Other agents",
    },
    language: "Language",
    automatic: "Automatic",
    languageWhy: "On Automatic, Jipsa replies in the language that you write in.",
    theme: "Appearance",
    themes: { system: "Automatic", light: "Light", dark: "Dark" },
    keys: "Keyboard",
    shortcuts: {
      new: "New conversation",
      search: "Search conversations",
      settings: "Settings",
      stop: "Stop",
      line: "New line",
    },
    checkup: "Check-up",
    checkupWhy: "Tries the model, the desktop, the index and each server.",
    check: "Check now",
    licences: "Open-source licences",
    fontLicence: "The font's licence",
  },

  agents: {
    lead: "Give Jipsa's tools to another assistant: copy this block into its settings, and restart it.",
    client: "Assistant",
    file: "It belongs in",
    copy: "Copy the block",
  },

  ...connection,
  ...chat,
  ...files,
  ...model,
  ...servers,
};

export type Text = typeof en;
