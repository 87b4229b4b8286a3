import {
  keepPreviousData,
  notifyManager,
  QueryClient,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";

import { api, body } from "./client";
import type { Schema } from "./types";

// With the default, a timer, a control that shows a pending change would first spring back.
notifyManager.setScheduler(queueMicrotask);

// The service is on this computer: it is there without a network, and a failure is no accident.
export const cache = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: false, refetchOnWindowFocus: false, staleTime: 1000 },
    mutations: { networkMode: "always" },
  },
});

/** For a query whose answer only its key can change. */
export const SETTLED = { staleTime: "static" } as const;

/** A change at the service, after which all that is on screen is read again. */
export function useChange<Result, Input = void>(
  change: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  return useMutation({ mutationFn: change, onSettled: () => cache.invalidateQueries() });
}

export const useSettings = (): UseQueryResult<Schema["Preferences"]> =>
  useQuery({ queryKey: ["settings"], queryFn: () => body(api.GET("/api/settings")) });

export const conversations = async (text = ""): Promise<Schema["Conversation"][]> =>
  (await body(api.GET("/api/conversations", { params: { query: { text } } }))).conversations;

export const useConversations = (text = ""): UseQueryResult<Schema["Conversation"][]> =>
  useQuery({
    queryKey: ["conversations", text],
    queryFn: () => conversations(text),
    placeholderData: keepPreviousData,
  });

/** With `watch`, the progress is followed for as long as it is on screen. */
export const useFolders = (watch = false): UseQueryResult<Schema["FolderProgress"][]> =>
  useQuery({
    queryKey: ["folders"],
    queryFn: async () => (await body(api.GET("/api/folders"))).folders,
    refetchInterval: ({ state }) => {
      const isReading = state.data?.some((folder) => folder.state === "reading");
      return (watch || isReading) && 1500;
    },
  });

/** Adds all of them, or none. */
export const addFolders = (paths: string[]): Promise<unknown> =>
  api.POST("/api/folders", { body: { paths } });

export const usePlaces = (path?: string): UseQueryResult<Schema["Places"]> =>
  useQuery({
    queryKey: ["places", path],
    queryFn: () => body(api.GET("/api/places", { params: { query: { path } } })),
    placeholderData: keepPreviousData,
  });

export const useServers = (): UseQueryResult<Schema["ServerInfo"][]> =>
  useQuery({
    queryKey: ["servers"],
    queryFn: async () => (await body(api.GET("/api/servers"))).servers,
  });

export const useGrants = (): UseQueryResult<Schema["GrantInfo"][]> =>
  useQuery({
    queryKey: ["grants"],
    queryFn: async () => {
      const { grants, from_settings } = await body(api.GET("/api/grants"));
      return [...grants, ...from_settings];
    },
  });

export const useRoutines = (): UseQueryResult<Schema["RoutineList"]> =>
  useQuery({
    queryKey: ["routines"],
    queryFn: () => body(api.GET("/api/routines")),
  });
