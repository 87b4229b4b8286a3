// One tab listens for all, since a browser has only six connections to a host.

import { create } from "zustand";

import { api, useConnection } from "../api/client";
import { cache } from "../api/queries";
import type { Schema } from "../api/types";
import { shell } from "../shell";
import { read } from "../turns/stream";
import { catchUp } from "../turns/transcript";
import { chime } from "./chime";

export type Ring = Schema["Notice"];
type News = { rang: Ring } | { dismissed: string[] };

const RETRY_MS = 1000;
const otherTabs = new BroadcastChannel("rings");

/** Those that the user has yet to dismiss, the newest first. */
export const useRings = create<Ring[]>(() => []);

export const keyOf = (ring: Ring): string => `${ring.id} ${ring.due}`;

export function hearRings(): void {
  otherTabs.onmessage = ({ data }: MessageEvent<News>) => take(data);
  void navigator.locks.request("rings", async () => {
    for (;;) {
      if (useConnection.getState() === "up") await listen().catch(() => undefined);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  });
}

export function dismiss(rings: Ring[]): void {
  share({ dismissed: rings.map(keyOf) });
}

async function listen(): Promise<void> {
  const { response } = await api.GET("/api/events", { parseAs: "stream" });
  for await (const ring of read<Ring>(response, () => false)) {
    share({ rang: ring });
    // In the desktop app, the system's notification has made a sound already.
    if (ring.rings && !shell) chime();
  }
}

function share(news: News): void {
  otherTabs.postMessage(news);
  take(news);
}

function take(news: News): void {
  if ("dismissed" in news) {
    useRings.setState((all) => all.filter((it) => !news.dismissed.includes(keyOf(it))), true);
    return;
  }
  const { rang } = news;
  useRings.setState((all) => [rang, ...all.filter((it) => it.id !== rang.id)], true);
  if (!rang.run) return;
  catchUp(rang.run.conversation).catch(() => undefined);
  void cache.invalidateQueries({ queryKey: ["conversations"] });
}
