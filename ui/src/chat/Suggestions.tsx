// The files that match what is being typed.

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type AriaAttributes, type KeyboardEvent, type ReactNode, useState } from "react";

import { api, body } from "../api/client";
import { useFolders } from "../api/queries";
import type { FileCard } from "../api/types";
import { useDebounced } from "../parts/useDebounced";
import { useText } from "../text";
import { fileName, folderOf, plain } from "../text/format";
import { FileKind, Passage } from "../things/Files";

const ID = "suggestions";
const MOST = 4;

interface Suggested {
  files: FileCard[];
  chosen: FileCard | undefined;
  aria: AriaAttributes;
  onKeyDown: (event: KeyboardEvent) => void;
}

export function useSuggestions(typed: string): Suggested {
  const hasFolders = Boolean(useFolders().data?.length);
  const words = hasFolders && /^.{2,60}$/.test(typed.trim()) ? typed.trim() : "";
  const byName = useHits("names", useDebounced(words, 60), findNames);
  const byText = useHits("texts", useDebounced(words, 250), searchTexts);
  // Both lapse with the next key, so that Enter never opens a file that was chosen for other words.
  const [choice, setChoice] = useState({ words, path: "", isClosed: false });
  const { path, isClosed } = choice.words === words ? choice : { path: "", isClosed: false };

  const others = byText.filter((hit) => !byName.some((named) => named.path === hit.path));
  const files = words && !isClosed ? [...byName, ...others].slice(0, MOST) : [];
  const at = files.findIndex((file) => file.path === path);
  return {
    files,
    chosen: files[at],
    aria: {
      "aria-autocomplete": "list",
      "aria-controls": files.length ? ID : undefined,
      "aria-activedescendant": at < 0 ? undefined : `${ID}-${at}`,
    },
    onKeyDown(event) {
      const move = { ArrowDown: 1, ArrowUp: -1, Escape: 0 }[event.key];
      if (move === undefined || !files.length || event.nativeEvent.isComposing) return;
      event.preventDefault();
      // One place beyond the last file is the sentence itself.
      const next = (at + move + files.length + 1) % (files.length + 1);
      setChoice({ words, path: files[next]?.path ?? "", isClosed: move === 0 });
    },
  };
}

type Find = (words: string, signal: AbortSignal) => Promise<FileCard[]>;

function useHits(kind: string, words: string, find: Find): FileCard[] {
  const { data } = useQuery({
    queryKey: [kind, words],
    queryFn: ({ signal }) => (words ? find(words, signal) : []),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return data ?? [];
}

const findNames: Find = async (name, signal) =>
  (await body(api.POST("/api/find", { body: { name, limit: MOST }, signal }))).hits;

const searchTexts: Find = async (query, signal) => {
  const { hits } = await body(api.POST("/api/search", { body: { query, limit: MOST }, signal }));
  return hits.filter((hit) => hit.highlights.length);
};

export function Suggestions(props: Suggested & { onOpen: (path: string) => void }): ReactNode {
  const t = useText();
  const { files, chosen, onOpen } = props;
  if (!files.length) return null;
  return (
    <div className="suggestions">
      <p className="row details">
        <span className="grow">{t("composer_files")}</span>
        {t("composer_files_hint")}
      </p>
      <ul id={ID} role="listbox" aria-label={t("composer_files")}>
        {files.map((file, at) => (
          <li
            key={file.path}
            id={`${ID}-${at}`}
            role="option"
            aria-selected={file === chosen}
            // The message box keeps the focus.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => onOpen(file.path)}
          >
            <FileKind name={file.name} />
            <div className="grow">
              <p className="line">
                {plain(file.name)}{" "}
                <span className="details">{plain(fileName(folderOf(file.path)))}</span>
              </p>
              <Passage file={file} />
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}
