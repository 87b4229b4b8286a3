import { count } from "./count";

export const files = {
  welcome: {
    step: (n: number, of: number): string => `Step ${n} of ${of}`,
    title: "Welcome to Jipsa",
    lead: "Choose the folders that Jipsa may search. Your files are read on this computer and stay here.",
    download: "To search by meaning, Jipsa downloads a small model once.",
    modelTitle: "Add a model, if you like",
    modelLead:
      "Opening programs, finding files and playing videos work without one. With one, Jipsa also answers questions and carries out longer requests.",
    skip: "Skip for now",
  },

  things: {
    open: "Open",
    openNamed: (name: string): string => `Open ${name}`,
    reveal: "Show in folder",
    openAnyway: "Open anyway",
    mayRun: "Open this file?",
    noFiles: "No file matches.",
    noFolders: "Jipsa has no folder to search yet.",
    stillReading: "Some files have yet to be read, and are found by name only.",
    moreFiles: (n: number): string => `${count(n, "more file")} also match.`,
    play: (title: string): string => `Play ${title}`,
    playFrom: (time: string): string => `Play from ${time}`,
    player: "Video player",
    views: (n: string): string => `${n} views`,
    picture: "The image that was made",
    edit: "Edit this",
  },

  folders: {
    lead: "Jipsa searches these folders, and follows their changes while it runs.",
    known: { documents: "Documents", desktop: "Desktop", downloads: "Downloads" },
    add: "Add a folder",
    other: "Another folder",
    path: "Folder",
    up: "Up one level",
    go: "Go",
    choose: "Choose this folder",
    empty: "There are no folders in here.",
    removeWhy: "Jipsa will forget what is in this folder. Your files are left alone.",
    states: {
      offline: "Missing or unplugged",
      reading: "Reading",
      embedding: "Searchable by word, learning meanings",
      ready: "Up to date",
    },
    files: (n: number): string => count(n, "file"),
    newest: (when: string): string => `last change ${when}`,
    skipped: (n: number): string => `${count(n, "file")} found by name only`,
    moreSkipped: (n: number): string => `And ${count(n, "more file")}.`,
    reasons: {
      encrypted: "Has a password",
      no_text: "Empty, or a scan",
      too_large: "Too large",
      unreadable: "Can't be read",
    },
  },
};
