// What a folder holds that can't be found by its words, each with its reason.

import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";

import { api, body } from "../api/client";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { Disclosure } from "../parts/Disclosure";
import { Trouble } from "../parts/Trouble";
import { useText } from "../text";
import { plain } from "../text/format";

const MOST_SKIPPED = 200;

interface Props {
  folder: Schema["FolderProgress"];
  onAdd: (path: string) => void;
}

export function FolderGaps({ folder, onAdd }: Props): ReactNode {
  const t = useText();
  const nameOnly = folder.skipped + folder.without_reader;
  return (
    <>
      {nameOnly > 0 && (
        <Disclosure summary={t("folders_skipped", { count: nameOnly })}>
          <NameOnly folder={folder} />
        </Disclosure>
      )}
      {folder.left_out > 0 && (
        <Disclosure summary={t("folders_left_out", { count: folder.left_out })}>
          <LeftOut folder={folder} onAdd={onAdd} />
        </Disclosure>
      )}
    </>
  );
}

function useGaps(folder: Props["folder"]): { data?: Schema["Gaps"]; error: Error | null } {
  const { path, skipped, without_reader: withoutReader, left_out: leftOut } = folder;
  return useQuery({
    queryKey: ["gaps", path, skipped, withoutReader, leftOut],
    queryFn: () => body(api.GET("/api/folders/skipped", { params: { query: { path } } })),
  });
}

function NameOnly({ folder }: Pick<Props, "folder">): ReactNode {
  const t = useText();
  const { data, error } = useGaps(folder);
  if (!data) return <Trouble error={error} />;
  const { skipped, without_reader: others } = data;
  return (
    <ul>
      {skipped.slice(0, MOST_SKIPPED).map(({ path, reason, message }) => (
        <Gap
          key={path}
          {...{ folder, path, message }}
          reason={t.word("folders_reasons", reason) ?? reason}
        />
      ))}
      <More count={skipped.length - MOST_SKIPPED} />
      {others.paths.map((path) => (
        <Gap key={path} {...{ folder, path }} reason={t("folders_reasons.no_reader")} />
      ))}
      <More count={others.count - others.paths.length} reason={t("folders_reasons.no_reader")} />
    </ul>
  );
}

function LeftOut({ folder, onAdd }: Props): ReactNode {
  const t = useText();
  const { data, error } = useGaps(folder);
  if (!data) return <Trouble error={error} />;
  const targets = new Map(data.linked_folders.map(({ path, target }) => [path, target]));
  return data.left_out.map(({ reason: code, paths, count }) => {
    const reason = t.word("folders_reasons", code) ?? code;
    return (
      <ul key={code}>
        {paths.map((path) => {
          const target = code === "removed" ? path : targets.get(path);
          return (
            <Gap key={path} {...{ folder, path, reason }} message={target}>
              {target && (
                <Button look="quiet" icon={Plus} onClick={() => onAdd(target)}>
                  {t("folders_add_this")}
                </Button>
              )}
            </Gap>
          );
        })}
        <More count={count - paths.length} reason={reason} />
      </ul>
    );
  });
}

interface GapProps extends Pick<Props, "folder"> {
  path: string;
  reason: string;
  message?: string;
  children?: ReactNode;
}

function Gap({ folder, path, reason, message, children }: GapProps): ReactNode {
  return (
    <li className="row" title={message}>
      <span className="grow">{plain(path.slice(folder.path.length + 1) || path)}</span>
      <span className="details">{reason}</span>
      {children}
    </li>
  );
}

function More({ count, reason }: { count: number; reason?: string }): ReactNode {
  const t = useText();
  if (count <= 0) return null;
  return (
    <li className="row details">
      <span className="grow">{t("folders_more_skipped", { count })}</span>
      {reason}
    </li>
  );
}
