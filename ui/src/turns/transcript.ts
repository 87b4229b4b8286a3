// A conversation's stored turns: the newest at first, and earlier ones as they are scrolled to.

import { queryOptions, useQuery, type UseQueryResult } from "@tanstack/react-query";

import { api, body, reportOf } from "../api/client";
import { cache } from "../api/queries";
import { stored, type Turn } from "./turn";

const PAGE = 30;

const key = (name: string | null): unknown[] => ["turns", name];

const transcript = (name: string | null) =>
  queryOptions({
    queryKey: key(name),
    queryFn: async () => (name === null ? [] : join(name, await turns(name, { limit: PAGE }))),
    // `join` keeps each turn's identity, so that none is rendered again.
    structuralSharing: false,
  });

export const useTranscript = (name: string | null): UseQueryResult<Turn[]> =>
  useQuery(transcript(name));

/** Reads the newest turns anew, and never joins a reading that began before they were stored. */
export async function catchUp(name: string): Promise<void> {
  await cache.cancelQueries({ queryKey: key(name) });
  await cache.query({ ...transcript(name), staleTime: 0 });
}

export async function loadEarlier(name: string, first: number): Promise<void> {
  const earlier = await turns(name, { last: first - 1, limit: PAGE });
  if (known(name)[0]?.number === first) cache.setQueryData(key(name), [...earlier, ...known(name)]);
}

/** The number of the last stored turn, or 0. */
export const lastNumber = async (name: string): Promise<number> =>
  (await turns(name, { limit: 1 }))[0]?.number ?? 0;

export function forget(name: string): void {
  cache.removeQueries({ queryKey: key(name) });
}

export async function turns(
  name: string,
  query: { last?: number; limit?: number } = {},
): Promise<Turn[]> {
  try {
    const read = api.GET("/api/conversations/{name}", { params: { path: { name }, query } });
    return (await body(read)).turns.map(stored);
  } catch (error) {
    if (reportOf(error).kind === "not_found") return [];
    throw error;
  }
}

const known = (name: string): Turn[] => cache.getQueryData<Turn[]>(key(name)) ?? [];

function join(name: string, newest: Turn[]): Turn[] {
  const old = known(name);
  const last = old.at(-1);
  const same = newest.findIndex(
    ({ number, text }) => number === last?.number && text === last?.text,
  );
  return same < 0 ? newest : [...old, ...newest.slice(same + 1)];
}
