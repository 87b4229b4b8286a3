import { CornerDownRight } from "lucide-react";
import type { ReactNode } from "react";

import { useFolders, usePlaces, useSettings } from "../api/queries";
import { useText } from "../text";
import { send } from "./send";

/** An empty conversation. It offers only the sentences that work with what is set up. */
export function Greeting({ name }: { name: string | null }): ReactNode {
  const t = useText();
  const [indexed, places, settings] = [useFolders(), usePlaces(), useSettings()];
  const folders = indexed.data ?? [];
  const downloads = places.data?.known.downloads;
  const hasModel = Boolean(settings.data?.model);
  // Shown any sooner, they would change under the pointer.
  const shown = [indexed, places, settings].some((query) => query.isPending) ? 0 : 4;
  const examples = [
    folders.some(({ path }) => path === downloads) && t("examples_downloads"),
    folders.length > 0 && (hasModel ? t("examples_summary") : t("examples_count")),
    t("examples_music"),
    t("examples_programs"),
    t("examples_folder"),
  ].filter((example) => example !== false);
  return (
    <div className="greeting">
      <div className="column">
        <img src="/icon.svg" alt="" />
        <h2>{t("chat_greeting")}</h2>
        <ul aria-label={t("chat_examples")}>
          {examples.slice(0, shown).map((text) => (
            <li key={text}>
              <button type="button" onClick={() => void send(name, { text })}>
                <CornerDownRight />
                {text}
              </button>
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
