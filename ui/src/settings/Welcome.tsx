// The first run: folders, then a model or none. The empty conversation goes on with examples.

import { FolderPlus } from "lucide-react";
import { type ReactNode, useState } from "react";

import { addFolders, useChange, usePlaces } from "../api/queries";
import type { Schema } from "../api/types";
import { Button } from "../parts/Button";
import { Tick, toggled } from "../parts/fields";
import { Trouble } from "../parts/Trouble";
import { LANGUAGES, ownName, useText } from "../text";
import { fileName } from "../text/format";
import { FolderPicker } from "./FolderPicker";
import { setLanguage } from "./General";
import { ModelForm } from "./ModelForm";
import { SearchModel } from "./SearchModel";

interface Props {
  step: "folders" | "model";
  settings: Schema["Preferences"];
  reach: (step: Schema["Welcome"]) => Promise<void>;
}

export function Welcome({ step, settings, reach }: Props): ReactNode {
  const t = useText();
  const language = useChange(setLanguage);
  const next = (): Promise<void> => reach(settings.model ? "over" : "model");
  const finish = (): void => void reach("over");
  return (
    <main className="lobby">
      <div className="stack">
        <div className="row">
          <img src="/icon.svg" alt="" />
          <span className="grow" />
          {LANGUAGES.filter((lang) => lang !== t.lang).map((lang) => (
            <Button key={lang} look="quiet" lang={lang} onClick={() => language.mutate(lang)}>
              {ownName(lang)}
            </Button>
          ))}
        </div>
        <div>
          {!settings.model && (
            <p className="details">
              {t("welcome_step", { step: step === "folders" ? 1 : 2, of: 2 })}
            </p>
          )}
          <h1>{step === "folders" ? t("welcome_title") : t("welcome_model_title")}</h1>
        </div>
        <p className="muted">{step === "folders" ? t("welcome_lead") : t("welcome_model_lead")}</p>
        {step === "folders" ? (
          <FolderStep onDone={next} />
        ) : (
          <ModelForm settings={settings} onSaved={finish}>
            <Button onClick={finish}>{t("welcome_skip")}</Button>
          </ModelForm>
        )}
      </div>
    </main>
  );
}

function FolderStep({ onDone }: { onDone: () => Promise<void> }): ReactNode {
  const t = useText();
  const places = usePlaces();
  const [added, setAdded] = useState<string[]>([]);
  const [unticked, setUnticked] = useState<string[]>([]);
  const known = Object.entries(places.data?.known ?? {});
  const offered = new Map([
    ...added.map((path) => [path, fileName(path)] as const),
    ...known.map(([id, path]) => [path, t.word("folders_known", id) ?? id] as const),
  ]);
  const save = useChange(async () => {
    await addFolders([...offered.keys()].filter((path) => !unticked.includes(path)));
    await onDone();
  });
  return (
    <>
      {offered.size > 0 && (
        <div className="list">
          {[...offered].map(([path, caption]) => (
            <Tick
              key={path}
              checked={!unticked.includes(path)}
              onChange={(isTicked) => setUnticked(toggled(unticked, path, !isTicked))}
            >
              {caption} <span className="details block">{path}</span>
            </Tick>
          ))}
        </div>
      )}
      <SearchModel />
      <Trouble error={save.error} />
      <footer>
        <FolderPicker onPick={(path) => setAdded(toggled(added, path, true))}>
          {(pick) => (
            <Button icon={FolderPlus} onClick={pick}>
              {t("folders_other")}
            </Button>
          )}
        </FolderPicker>
        <Button
          look="primary"
          autoFocus
          busy={save.isPending || places.isPending}
          onClick={() => save.mutate()}
        >
          {t("next")}
        </Button>
      </footer>
    </>
  );
}
