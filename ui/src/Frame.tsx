import { type ReactNode, useEffect } from "react";

import { Chat } from "./chat/Chat";
import { focusComposer } from "./chat/draft";
import { useDrawer } from "./parts/Header";
import { complain } from "./parts/Toasts";
import { chat, go, settings, useRoute } from "./route";
import { Servers } from "./servers/Servers";
import { Settings } from "./settings/Settings";
import { isWidget, shell } from "./shell";
import { focusSearch, Sidebar } from "./Sidebar";
import { Player } from "./things/Videos";
import { isBusy, stop } from "./turns/live";

export function Frame(): ReactNode {
  const route = useRoute();
  useShortcuts(route.screen === "chat" ? route.name : null);
  return (
    <div className="frame">
      {!isWidget && <Sidebar route={route} />}
      <main>
        {route.screen === "chat" && <Chat name={route.name} />}
        {route.screen === "servers" && <Servers wanted={route.server} task={route.task} />}
        {route.screen === "settings" && <Settings section={route.section} />}
        <Player />
      </main>
    </div>
  );
}

function useShortcuts(conversation: string | null): void {
  useEffect(() => {
    const escape = (): void => {
      if (useDrawer.getState()) useDrawer.setState(false);
      else if (isWidget && shell) void shell.hideWidget();
      else if (conversation !== null && isBusy(conversation)) stop(conversation).catch(complain);
    };
    // By the key's place, which is the same while the keyboard writes Hangul.
    const chords: Partial<Record<string, () => void>> = {
      "Shift+KeyO": () => go(chat(null)),
      ...(isWidget ? {} : { KeyK: focusSearch, Comma: () => go(settings("general")) }),
    };
    const press = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.isComposing || document.querySelector("dialog")) return;
      const chord = chords[`${event.shiftKey ? "Shift+" : ""}${event.code}`];
      if (event.key === "Escape") escape();
      else if (chord && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        chord();
      }
    };
    const raise = (): void => {
      if (isWidget && !document.querySelector(".question")) focusComposer();
    };
    addEventListener("keydown", press);
    addEventListener("focus", raise);
    return () => {
      removeEventListener("keydown", press);
      removeEventListener("focus", raise);
    };
  }, [conversation]);
}
