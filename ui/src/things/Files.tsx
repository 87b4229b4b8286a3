import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";

import type { FileCard } from "../api/types";
import { IconButton } from "../parts/Button";
import { useText } from "../text";
import { date, fileName, folderOf, plain } from "../text/format";
import { Cards } from "./Cards";
import { open } from "./opening";

export function Files({ files, more = 0 }: { files: FileCard[]; more?: number }): ReactNode {
  const t = useText();
  if (!files.length) return null;
  return (
    <Cards note={more ? t("things_more_files", { count: more }) : undefined}>
      {files.map((file, at) => (
        <Card key={at} file={file} number={files.length > 1 ? at + 1 : undefined} />
      ))}
    </Cards>
  );
}

/** Without numbers or passages: no sentence opens one, and it is probably about something else. */
export function Guesses({ files }: { files: FileCard[] }): ReactNode {
  const t = useText();
  return (
    <div className="cards guesses" role="group" aria-label={t("things_guesses")}>
      <p className="muted">{t("things_guesses")}</p>
      <Cards>
        {files.map((file, at) => (
          <Card key={at} file={{ ...file, snippet: "", location: null }} />
        ))}
      </Cards>
    </div>
  );
}

/** Numbered, since "open the second one" works. */
function Card({ file, number }: { file: FileCard; number?: number }): ReactNode {
  const t = useText();
  const folder = folderOf(file.path);
  const details = [
    fileName(folder),
    file.location,
    file.modified && date(file.modified, t),
    file.away && t("things_away"),
  ];
  return (
    <li className="card">
      <FileKind name={file.name} />
      <div className="grow">
        <button
          type="button"
          className="title"
          aria-label={t("things_open_named", { name: plain(file.name) })}
          onClick={() => open(file.path)}
        >
          {number && <span className="number">{number}</span>}
          {plain(file.name)}
        </button>
        <p className="details" title={folder}>
          {plain(details.filter(Boolean).join(" · "))}
        </p>
        <Passage file={file} />
      </div>
      <IconButton
        icon={FolderOpen}
        label={t("things_reveal")}
        onClick={() => open(file.path, true)}
      />
    </li>
  );
}

export function FileKind({ name }: { name: string }): ReactNode {
  const extension = /\.(\w{1,4})$/.exec(name)?.[1]?.toLowerCase();
  return <span className="kind" data-kind={extension ?? "·"} aria-hidden />;
}

export function Passage({ file: { snippet, highlights = [] } }: { file: FileCard }): ReactNode {
  if (!snippet) return null;
  // The service counts characters, where a string's index counts UTF-16 units.
  const letters = Array.from(snippet);
  const edges = [0, ...highlights.flat()];
  const parts = edges.map((start, at) => letters.slice(start, edges[at + 1]).join(""));
  return (
    <p className="passage">
      {parts.map((part, at) => (at % 2 ? <mark key={at}>{part}</mark> : part))}
    </p>
  );
}
