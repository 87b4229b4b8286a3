// The turns that are under way, one for each conversation. They go on whatever is on screen.

import { create } from "zustand";

import { api, body } from "../api/client";
import { cache } from "../api/queries";
import type { Schema, TurnEvent } from "../api/types";
import { shell } from "../shell";
import { text } from "../text";
import { read } from "./stream";
import { catchUp } from "./transcript";
import { begun, ended, fold, isOver, type Turn } from "./turn";

export type Order = Omit<Schema["Sentence"], "conversation">;

export interface Live {
  turn: Turn;
  /** The service's name for it. */
  id?: string;
  /** The transcript has taken it over. Only its notices are still of use. */
  isStored?: boolean;
}

export const useLive = create<ReadonlyMap<string, Live>>(() => new Map());

export function isBusy(name: string | null): boolean {
  const live = name === null ? undefined : useLive.getState().get(name);
  return live !== undefined && !isOver(live.turn);
}

export function start(conversation: string, order: Order): Promise<void> {
  const names = (order.attachments ?? []).map((it) => (it as { name: string }).name);
  const request = api.POST("/api/command", { body: { ...order, conversation }, parseAs: "stream" });
  return follow(conversation, begun(order.text, names), request);
}

export function startRoutine(name: string, params: Record<string, string>): Promise<void> {
  const request = api.POST("/api/routines/{name}/run", {
    params: { path: { name } },
    body: { params, conversation: name },
    parseAs: "stream",
  });
  return follow(name, begun(name), request);
}

/** Picks up the turns that began before a reload, or in another window. */
export async function resume(): Promise<void> {
  for (const { id, conversation, text, done } of (await body(api.GET("/api/turns"))).turns) {
    if (done || !conversation || isBusy(conversation)) continue;
    await follow(conversation, begun(text ?? conversation), events(id, 0));
  }
}

export async function stop(name: string): Promise<void> {
  const id = useLive.getState().get(name)?.id;
  if (id) await api.POST("/api/turns/{id}/cancel", { params: { path: { id } } });
  update(name, (turn) => ({ ...turn, questions: [] }));
}

export function dismissQuestion(name: string, id: string): void {
  update(name, (turn) => ({ ...turn, questions: turn.questions.filter((it) => it.id !== id) }));
}

export function dismiss(name: string): void {
  useLive.setState((all) => new Map([...all].filter(([other]) => other !== name)), true);
}

type Stream = Promise<{ response: Response }>;

const events = (id: string, after: number): Stream =>
  api.GET("/api/turns/{id}/events", {
    params: { path: { id }, query: { after } },
    parseAs: "stream",
  });

/** Fails, and leaves no trace, if the turn never began. */
async function follow(name: string, turn: Turn, stream: Stream): Promise<void> {
  put(name, { turn });
  const { response } = await stream.catch((error: unknown) => {
    dismiss(name);
    throw error;
  });
  const id = response.headers.get("jipsa-turn") ?? "";
  put(name, { turn, id });
  listen(name, id, response).catch(() => {
    update(name, (turn) => ended(turn, "failed", { code: "turn_lost", message: text().turn.lost }));
  });
}

/** Picks the stream up again whenever it ends before `done`. */
async function listen(name: string, id: string, response: Response): Promise<void> {
  const isAsking = (): boolean => Boolean(useLive.getState().get(name)?.turn.questions.length);
  for (let seen = 0; ; { response } = await events(id, seen)) {
    // A browser has six connections to a host, and a question may stand for minutes.
    for await (const event of read(response, isAsking)) {
      seen++;
      await hear(name, event);
      if (event.type === "done") return;
    }
    await pause(name);
  }
}

/** Waits a second, or until the user does something about the turn. */
function pause(name: string): Promise<void> {
  const before = useLive.getState().get(name);
  return new Promise((resolve) => {
    const end = (): void => {
      unsubscribe();
      resolve();
    };
    const unsubscribe = useLive.subscribe((all) => all.get(name) === before || end());
    setTimeout(end, 1000);
  });
}

async function hear(name: string, event: TurnEvent): Promise<void> {
  if (event.type === "confirm") void shell?.needsAnswer(event.why);
  if (event.type === "elicit") void shell?.needsAnswer(event.message);
  if (event.type === "done" && event.turn) {
    // The stored turn takes this one's place, with no flash of the reply as plain text.
    update(name, (turn) => ({ ...turn, number: event.turn ?? undefined }));
    await Promise.all([
      catchUp(name),
      cache.invalidateQueries({ queryKey: ["conversations"] }),
    ]).then(
      () => update(name, (turn) => turn, { isStored: true }),
      () => undefined,
    );
    void cache.invalidateQueries({
      predicate: ({ queryKey }) => !/^(turns|conversations)$/.test(String(queryKey[0])),
    });
  }
  update(name, (turn) => fold(turn, event));
}

function update(name: string, change: (turn: Turn) => Turn, more?: Partial<Live>): void {
  const live = useLive.getState().get(name);
  if (live) put(name, { ...live, ...more, turn: change(live.turn) });
}

function put(name: string, live: Live): void {
  useLive.setState((all) => new Map(all).set(name, live), true);
}
