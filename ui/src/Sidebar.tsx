import { Blocks, Search, Settings, SquarePen } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { useShallow } from "zustand/react/shallow";

import { useConversations, useFolders } from "./api/queries";
import { focusComposer } from "./chat/draft";
import { Spinner } from "./parts/Button";
import { useDrawer } from "./parts/Header";
import { Trouble } from "./parts/Trouble";
import { useDebounced } from "./parts/useDebounced";
import { chat, go, type Route, SERVERS, settings } from "./route";
import { useText } from "./text";
import { useLive } from "./turns/live";
import { isOver } from "./turns/turn";

const SEARCH = "search";

export function focusSearch(): void {
  flushSync(() => useDrawer.setState(isNarrow()));
  document.getElementById(SEARCH)?.focus();
}

const isNarrow = (): boolean => matchMedia("(width < 760px)").matches;
const closeDrawer = (): void => useDrawer.setState(false);

export function Sidebar({ route }: { route: Route }): ReactNode {
  const t = useText();
  const isOpen = useDrawer();
  const [typed, setTyped] = useState("");
  const wanted = useDebounced(typed.normalize().trim(), 120);
  const { data: stored, error } = useConversations(wanted);
  const isReading = useFolders().data?.some((folder) => folder.state === "reading");
  // A conversation is stored only once its first turn is over.
  const live = useLive(
    useShallow((all) => [...all].flatMap(([name, it]) => (it.isStored ? [] : name))),
  );
  const known = stored?.map(({ name }) => name) ?? [];
  const names = wanted ? known : [...live.filter((name) => !known.includes(name)), ...known];

  useEffect(() => {
    if (isOpen && document.activeElement?.id !== SEARCH)
      document.querySelector<HTMLElement>(".sidebar a")?.focus();
  }, [isOpen]);

  return (
    <>
      <nav
        className="sidebar"
        data-open={isOpen}
        aria-label={t("sidebar_menu")}
        onClick={(event) => (event.target as Element).closest("a") && closeDrawer()}
      >
        {route.screen === "chat" && (
          <button type="button" className="skip" onClick={focusComposer}>
            {t("sidebar_skip")}
          </button>
        )}
        <p className="brand">
          <img src="/icon.svg" alt="" />
          {t("name")}
        </p>
        <a href={chat(null)} onClick={focusComposer}>
          <SquarePen />
          {t("sidebar_new")}
        </a>
        <label className="search">
          <Search />
          <input
            id={SEARCH}
            type="search"
            autoComplete="off"
            aria-label={t("sidebar_search")}
            placeholder={t("sidebar_search")}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            onKeyDown={({ key }) => {
              if (key !== "Enter" || names[0] === undefined) return;
              go(chat(names[0]));
              closeDrawer();
            }}
          />
        </label>
        <div className="conversations">
          <ul aria-label={t("sidebar_label")}>
            {names.map((name) => (
              <Entry
                key={name}
                name={name}
                isCurrent={route.screen === "chat" && route.name === name}
              />
            ))}
          </ul>
          {stored && !names.length && (
            <p className="details">{wanted ? t("sidebar_no_match") : t("sidebar_none")}</p>
          )}
          {!stored && <Trouble error={error} />}
        </div>
        {isReading && (
          <a href={settings("folders")} className="details">
            <Spinner />
            {t("sidebar_reading")}
          </a>
        )}
        <a href={SERVERS} aria-current={route.screen === "servers" && "page"}>
          <Blocks />
          {t("servers_title")}
        </a>
        <a href={settings("general")} aria-current={route.screen === "settings" && "page"}>
          <Settings />
          {t("settings_title")}
        </a>
      </nav>
      {isOpen && <div className="scrim" onClick={closeDrawer} />}
    </>
  );
}

function Entry({ name, isCurrent }: { name: string; isCurrent: boolean }): ReactNode {
  const t = useText();
  const state = useLive((all) => {
    const turn = all.get(name)?.turn;
    return turn && !isOver(turn) && (turn.questions.length ? "waiting" : "working");
  });
  return (
    <li>
      <a href={chat(name)} title={name} aria-current={isCurrent && "page"}>
        <span className="line">{name}</span>
        {state && (
          <span className={`dot ${state}`} role="img" aria-label={t(`sidebar_states.${state}`)} />
        )}
      </a>
    </li>
  );
}
