import type { ReactNode } from "react";

import { Header } from "../parts/Header";
import { type Section, SECTIONS, settings } from "../route";
import { useText } from "../text";
import { Agents } from "./Agents";
import { Folders } from "./Folders";
import { General } from "./General";
import { Log } from "./Log";
import { Model } from "./Model";
import { Routines } from "./Routines";

const SCREENS = {
  general: General,
  model: Model,
  folders: Folders,
  routines: Routines,
  log: Log,
  agents: Agents,
};

export function Settings({ section }: { section: Section }): ReactNode {
  const t = useText();
  const Screen = SCREENS[section];
  return (
    <>
      <Header title={t("settings_title")} />
      <div className="screen">
        <div className="column stack loose">
          <nav className="tabs" aria-label={t("settings_title")}>
            {SECTIONS.map((it) => (
              <a key={it} href={settings(it)} aria-current={it === section && "page"}>
                {t(`settings_sections.${it}`)}
              </a>
            ))}
          </nav>
          <Screen />
        </div>
      </div>
    </>
  );
}
