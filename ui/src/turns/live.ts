// The turns that are under way, one for each conversation. They go on whatever is on screen.

import { create } from "zustand";

import { api, body, named, ownReport } from "../api/client";
import { cache } from "../api/queries";
import type { Order, TurnEvent } from "../api/types";
import { complain } from "../parts/Toasts";
import { shell } from "../shell";
import { text } from "../text";
import { read } from "./stream";
import { catchUp, lastNumber, turns } from "./transcript";
import { begun, fold, isOver, lost, ordered, type Turn } from "./turn";

export interface Live {
  turn: Turn;
  /** The service's name for it. */
  id?: string;
  /** The number of the stored turn that it follows, or 0. */
  after?: number;
  /** The user stopped it before the service had named it. */
  isUnwanted?: boolean;
  /** The transcript has taken it over. Only its notices are still of use. */
  isStored?: boolean;
}

export const useLive = create<ReadonlyMap<string, Live>>(() => new Map());

export function isBusy(name: string | null): boolean {
  const live = name === null ? undefined : useLive.getState().get(name);
  return live !== undefined && !isOver(live.turn);
}

/** Whether the conversation is on this page alone, since none of its turns was ever stored. */
export function isUnsaved(name: string): boolean {
  const live = useLive.getState().get(name);
  return live !== undefined && !live.after && !live.turn.number;
}

/** The conversation was erased or renamed elsewhere, and a turn would bring its name back. */
export class Gone extends Error {}

export function begin(conversation: string, order: Order): Promise<void> {
  return follow(conversation, ordered(order), () => post(conversation, order));
}

/** Fails with `Gone` rather than begin the conversation anew. */
export function carryOn(conversation: string, order: Order, turn = ordered(order)): Promise<void> {
  const mayBeFirst = isUnsaved(conversation);
  return follow(conversation, { ...turn, order }, (after) => {
    if (!after && !mayBeFirst) throw new Gone();
    return post(conversation, order);
  });
}

function post(conversation: string, { routine, ...order }: Order): Stream {
  const body = { ...order, conversation };
  if (!routine) return api.POST("/api/command", { body, parseAs: "stream" });
  const run = { ...named(routine.name), body: { ...body, params: routine.params } };
  return api.POST("/api/routines/{name}/run", { ...run, parseAs: "stream" });
}

/** Picks up the turns that began before a reload, or in another window. */
export async function resume(): Promise<void> {
  const { turns: running } = await body(api.GET("/api/turns"));
  for (const { id, conversation, text, attachments, done } of running) {
    if (done || !conversation || isBusy(conversation)) continue;
    await follow(conversation, begun(text ?? conversation, attachments), () => events(id, 0));
  }
  await Promise.all([...useLive.getState().keys()].map(settle));
}

export async function stop(name: string): Promise<void> {
  const id = useLive.getState().get(name)?.id;
  if (id) await cancel(id);
  update(name, (turn) => ({ ...turn, questions: [] }), { isUnwanted: !id });
}

export function dismissQuestion(name: string, id: string): void {
  update(name, (turn) => ({ ...turn, questions: turn.questions.filter((it) => it.id !== id) }));
}

export function dismiss(name: string): void {
  useLive.setState((all) => new Map([...all].filter(([other]) => other !== name)), true);
}

type Stream = Promise<{ response: Response }>;

const cancel = (id: string): Promise<unknown> =>
  api.POST("/api/turns/{id}/cancel", { params: { path: { id } } });

const events = (id: string, after: number): Stream =>
  api.GET("/api/turns/{id}/events", {
    params: { path: { id }, query: { after } },
    parseAs: "stream",
  });

/** Fails, and leaves no trace, if the turn never began. */
async function follow(name: string, turn: Turn, open: (after: number) => Stream): Promise<void> {
  put(name, { turn });
  try {
    const after = await lastNumber(name);
    const { response } = await open(after);
    const id = response.headers.get("jipsa-turn") ?? "";
    if (useLive.getState().get(name)?.isUnwanted) cancel(id).catch(complain);
    put(name, { turn, id, after });
    const report = ownReport("failed", text("turn_lost"));
    listen(name, id, response)
      .catch(() => update(name, (turn) => lost(turn, report)))
      .then(() => settle(name))
      // It is settled when the service is back.
      .catch(() => undefined);
  } catch (error) {
    dismiss(name);
    throw error;
  }
}

/** A turn that ended out of earshot may have been stored, or erased with its conversation. */
async function settle(name: string): Promise<void> {
  const live = useLive.getState().get(name);
  if (!live || live.isStored || !isOver(live.turn)) return;
  const { turn, after = 0 } = live;
  const all = await turns(name);
  if (useLive.getState().get(name) !== live) return;
  // A service that closes stores its turns as stopped.
  const isSame = ({ number = 0, text, phase }: Turn): boolean =>
    number > after && (text === turn.text || phase === "cancelled");
  const number = turn.number ?? all.find(isSame)?.number;
  if (!all.length && !isUnsaved(name)) {
    dismiss(name);
    await catchUp(name);
  } else if (number) await handOver(name, number);
}

/** The stored turn takes this one's place, with no flash of the reply as plain text. */
async function handOver(name: string, number: number): Promise<void> {
  update(name, (turn) => ({ ...turn, number }));
  await Promise.all([catchUp(name), cache.invalidateQueries({ queryKey: ["conversations"] })]);
  // The next turn may have begun meanwhile.
  if (useLive.getState().get(name)?.turn.number === number)
    update(name, (turn) => turn, { isStored: true });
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
    await handOver(name, event.turn).catch(() => undefined);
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
