// The turns that are under way, one for each conversation. They go on whatever is on screen.

import { EventSourceParserStream } from "eventsource-parser/stream";
import { create } from "zustand";

import { api, body, Failure, reportOf } from "../api/client";
import { cache } from "../api/queries";
import type { Schema, TurnEvent } from "../api/types";
import { shell } from "../shell";
import { text } from "../text";
import { catchUp } from "./transcript";
import { begun, ended, fold, isOver, type Turn } from "./turn";

export type Order = Omit<Schema["Sentence"], "conversation">;

interface Live {
  turn: Turn;
  /** The service's name for it. */
  id?: string;
  /** What began it, unless that was in another window. */
  order?: Order;
}

const RECONNECTS = 3;

export const useLive = create<ReadonlyMap<string, Live>>(() => new Map());

export function isBusy(name: string | null): boolean {
  const live = name === null ? undefined : useLive.getState().get(name);
  return live !== undefined && !isOver(live.turn);
}

export function start(conversation: string, order: Order): void {
  const names = (order.attachments ?? []).map((it) => (it as { name: string }).name);
  const request = api.POST("/api/command", { body: { ...order, conversation }, parseAs: "stream" });
  void follow(conversation, { turn: begun(order.text, names), order }, request);
}

export function startRoutine(name: string, params: Record<string, string>): void {
  const request = api.POST("/api/routines/{name}/run", {
    params: { path: { name } },
    body: { params, conversation: name },
    parseAs: "stream",
  });
  void follow(name, { turn: begun(name) }, request);
}

/** Picks up the turns that began before a reload, or in another window. */
export async function resume(): Promise<void> {
  for (const { id, conversation, text, done } of (await body(api.GET("/api/turns"))).turns) {
    if (done || !conversation || isBusy(conversation)) continue;
    void follow(conversation, { turn: begun(text ?? conversation), id }, events(id, 0));
  }
}

export async function stop(name: string): Promise<void> {
  const id = useLive.getState().get(name)?.id;
  if (id) await api.POST("/api/turns/{id}/cancel", { params: { path: { id } } });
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

async function follow(name: string, live: Live, stream: Stream): Promise<void> {
  put(name, live);
  let { id } = live;
  let seen = 0;
  try {
    for (let attempt = 0; isBusy(name); attempt++) {
      if (attempt > RECONNECTS) throw new Error();
      const { response } = await (attempt && id ? events(id, seen) : stream);
      id = response.headers.get("jipsa-turn") ?? undefined;
      put(name, { ...live, ...useLive.getState().get(name), id });
      for await (const event of read(response)) {
        seen++;
        await hear(name, event);
      }
    }
  } catch (error) {
    const lost = new Failure({ code: "turn_lost", message: text().turn.lost });
    update(name, (turn) => ended(turn, "failed", reportOf(id ? lost : error)));
  }
}

/** Ends quietly when the connection breaks: the caller sees that `done` is missing. */
async function* read(response: Response): AsyncGenerator<TurnEvent> {
  const reader = response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (;;) {
    const next = await reader?.read().catch(() => undefined);
    if (!next || next.done) return;
    yield JSON.parse(next.value.data) as TurnEvent;
  }
}

async function hear(name: string, event: TurnEvent): Promise<void> {
  if (event.type === "confirm") void shell?.needsAnswer(event.why);
  if (event.type === "elicit") void shell?.needsAnswer(event.message);
  if (event.type === "done" && event.turn) {
    // The stored turn takes this one's place, with no flash of the reply as plain text.
    update(name, (turn) => ({ ...turn, number: event.turn ?? undefined }));
    await catchUp(name).catch(() => undefined);
    void cache.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "turns" });
  }
  update(name, (turn) => fold(turn, event));
}

function update(name: string, change: (turn: Turn) => Turn): void {
  const live = useLive.getState().get(name);
  if (live) put(name, { ...live, turn: change(live.turn) });
}

function put(name: string, live: Live): void {
  useLive.setState((all) => new Map(all).set(name, live), true);
}
