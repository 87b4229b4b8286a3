import { FolderPlus, Plus } from "lucide-react";
import type { ReactNode } from "react";

import { api } from "../api/client";
import { addFolders, useChange, useFolders, usePlaces, useSettings } from "../api/queries";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { RemoveButton } from "../parts/RemoveButton";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { fileName, since } from "../text/format";
import { FolderGaps } from "./FolderGaps";
import { FolderPicker } from "./FolderPicker";
import { SearchModel } from "./SearchModel";
import { Switch } from "./Switch";

export function Folders(): ReactNode {
  const t = useText();
  const { data: folders = [], error } = useFolders(true);
  const known = Object.entries(usePlaces().data?.known ?? {});
  const settings = useSettings().data;
  const add = useChange((path: string) => addFolders([path]));
  const nameOf = (path: string): string => {
    const id = known.find(([, own]) => own === path)?.[0];
    return id ? (t.word("folders_known", id) ?? id) : fileName(path);
  };
  return (
    <>
      <p className="muted">{t("folders_lead")}</p>
      {folders.length > 0 && (
        <ul className="list">
          {folders.map((folder) => (
            <Folder
              key={folder.path}
              folder={folder}
              name={nameOf(folder.path)}
              onAdd={add.mutate}
            />
          ))}
        </ul>
      )}
      <Trouble error={add.error ?? error} />
      <div className="row wrap">
        <FolderPicker onPick={(path) => add.mutate(path)}>
          {(pick) => (
            <Button look="primary" icon={FolderPlus} onClick={pick}>
              {t("folders_add")}
            </Button>
          )}
        </FolderPicker>
        {known
          .filter(([, path]) => !folders.some((folder) => folder.path === path))
          .map(([id, path]) => (
            <Button key={id} icon={Plus} onClick={() => add.mutate(path)}>
              {t.word("folders_known", id) ?? id}
            </Button>
          ))}
      </div>
      <SearchModel />
      {settings && (
        <Switch setting="read_photos" on={settings.read_photos}>
          {t("folders_read_photos")}
        </Switch>
      )}
    </>
  );
}

interface Props {
  folder: Schema["FolderProgress"];
  name: string;
  onAdd: (path: string) => void;
}

function Folder({ folder, name, onAdd }: Props): ReactNode {
  const t = useText();
  const { path, state, files, with_text: read, with_vectors: learned, newest } = folder;
  const lacks = [
    folder.unreachable > 0 && t("folders_unreachable", { count: folder.unreachable }),
    folder.is_all_ignored && t("folders_all_ignored"),
  ].filter(Boolean);
  const isLacking = state === "ready" && lacks.length > 0;
  const facts = [
    !isLacking && t(`folders_states.${state}`),
    ...lacks,
    t("folders_files", { count: files }),
    newest && t("folders_newest", { when: since(newest, t) }),
  ];
  const progress: Partial<Record<typeof state, [number, number]>> = {
    reading: [read + folder.skipped + folder.without_reader, files],
    embedding: [learned, read],
    deepening: [folder.with_all_vectors, read],
  };
  const [done, total] = progress[state] ?? [];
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
          {t("folders_remove_why")}
        </RemoveButton>
      </div>
      <p className="row details">
        <span className={`dot ${isLacking ? "lacking" : state}`} />
        {facts.filter(Boolean).join(" · ")}
      </p>
      {folder.cause && (
        <p className="details">{t("folders_will_retry", { cause: folder.cause })}</p>
      )}
      {total !== undefined && (
        <progress aria-label={t(`folders_states.${state}`)} value={done} max={total} />
      )}
      <FolderGaps folder={folder} onAdd={onAdd} />
    </li>
  );
}
