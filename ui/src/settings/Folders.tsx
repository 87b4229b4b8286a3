import { useQuery } from "@tanstack/react-query";
import { FolderPlus, Plus } from "lucide-react";
import type { ReactNode } from "react";

import { api, body } from "../api/client";
import { useChange, useFolders, usePlaces } from "../api/queries";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { Disclosure } from "../parts/Disclosure";
import { RemoveButton } from "../parts/RemoveButton";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { fileName, plain, since, worded } from "../text/format";
import { FolderPicker } from "./FolderPicker";

const MOST_SKIPPED = 200;

export const addFolder = (path: string): Promise<unknown> =>
  api.POST("/api/folders", { body: { path } });

export function Folders(): ReactNode {
  const t = useText();
  const { data: folders = [], error } = useFolders(true);
  const known = Object.entries(usePlaces().data?.known ?? {});
  const add = useChange(addFolder);
  const nameOf = (path: string): string => {
    const id = known.find(([, own]) => own === path)?.[0];
    return id ? worded(t.folders.known, id) : fileName(path);
  };
  return (
    <>
      <p className="muted">{t.folders.lead}</p>
      {folders.length > 0 && (
        <ul className="list">
          {folders.map((folder) => (
            <Folder key={folder.path} folder={folder} name={nameOf(folder.path)} />
          ))}
        </ul>
      )}
      <Trouble error={add.error ?? error} />
      <div className="row wrap">
        <FolderPicker onPick={(path) => add.mutate(path)}>
          {(pick) => (
            <Button look="primary" icon={FolderPlus} onClick={pick}>
              {t.folders.add}
            </Button>
          )}
        </FolderPicker>
        {known
          .filter(([, path]) => !folders.some((folder) => folder.path === path))
          .map(([id, path]) => (
            <Button key={id} icon={Plus} onClick={() => add.mutate(path)}>
              {worded(t.folders.known, id)}
            </Button>
          ))}
      </div>
    </>
  );
}

function Folder({ folder, name }: { folder: Schema["FolderProgress"]; name: string }): ReactNode {
  const t = useText();
  const { path, state, files, with_text: read, with_vectors: learned, skipped, newest } = folder;
  const facts = [
    t.folders.states[state],
    t.folders.files(files),
    newest && t.folders.newest(since(newest, t)),
  ];
  const progress = {
    reading: [read + skipped, files],
    embedding: [learned, read],
    offline: [],
    ready: [],
  }[state];
  return (
    <li className="stack tight">
      <div className="row">
        <div className="grow">
          <h2>{name}</h2>
          <p className="details">{path}</p>
        </div>
        <RemoveButton
          name={name}
          action={() => api.DELETE("/api/folders", { params: { query: { path } } })}
        >
          {t.folders.removeWhy}
        </RemoveButton>
      </div>
      <p className="row details">
        <span className={`dot ${state}`} />
        {facts.filter(Boolean).join(" · ")}
      </p>
      {progress.length > 0 && (
        <progress aria-label={t.folders.states[state]} value={progress[0]} max={progress[1]} />
      )}
      {skipped > 0 && (
        <Disclosure summary={t.folders.skipped(skipped)}>
          <Skipped path={path} count={skipped} />
        </Disclosure>
      )}
    </li>
  );
}

function Skipped({ path, count }: { path: string; count: number }): ReactNode {
  const t = useText();
  const { data, error } = useQuery({
    queryKey: ["skipped", path, count],
    queryFn: () => body(api.GET("/api/folders/skipped", { params: { query: { path } } })),
  });
  return (
    <>
      <Trouble error={error} />
      <ul>
        {data?.skipped.slice(0, MOST_SKIPPED).map((file) => (
          <li key={file.path} className="row" title={file.message}>
            <span className="grow">{plain(file.path.slice(path.length + 1))}</span>
            <span className="details">{worded(t.folders.reasons, file.reason)}</span>
          </li>
        ))}
      </ul>
      {count > MOST_SKIPPED && (
        <p className="details">{t.folders.moreSkipped(count - MOST_SKIPPED)}</p>
      )}
    </>
  );
}
