import { useSyncExternalStore } from "react";

export const SECTIONS = ["general", "model", "folders", "routines", "log", "agents"] as const;
export type Section = (typeof SECTIONS)[number];

/** What the user has come to one server for. */
const SERVER_TASKS = ["show", "sign-in", "tools", "edit"] as const;
export type ServerTask = (typeof SERVER_TASKS)[number];

export type Route =
  /** A conversation has no name until its first sentence. */
  | { screen: "chat"; name: string | null }
  | { screen: "servers"; server: string | null; task?: ServerTask }
  | { screen: "settings"; section: Section };

export const chat = (name: string | null): string =>
  name === null ? "#/" : `#/c/${encodeURIComponent(name)}`;
export const settings = (section: Section): string => `#/settings/${section}`;
export const SERVERS = "#/servers";
export const server = (name: string, task: ServerTask): string =>
  `${SERVERS}/${encodeURIComponent(name)}/${task}`;

export function go(address: string): void {
  location.hash = address;
}

export const useRoute = (): Route => routeOf(useSyncExternalStore(subscribe, () => location.hash));

export function shownConversation(): string | null {
  const route = routeOf(location.hash);
  return route.screen === "chat" ? route.name : null;
}

export const isShowing = (conversation: string): boolean => shownConversation() === conversation;

function routeOf(address: string): Route {
  const [, screen, rest = "", task] = address.split("/");
  switch (screen) {
    case "servers":
      return { screen, server: decoded(rest), task: SERVER_TASKS.find((it) => it === task) };
    case "settings":
      return { screen, section: SECTIONS.find((section) => section === rest) ?? "general" };
    default:
      return { screen: "chat", name: screen === "c" ? decoded(rest) : null };
  }
}

function subscribe(notify: () => void): () => void {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

function decoded(part: string): string | null {
  try {
    return decodeURIComponent(part) || null;
  } catch {
    return null;
  }
}
