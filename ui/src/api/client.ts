import createClient from "openapi-fetch";
import { create } from "zustand";

import { text } from "../text";
import type { paths } from "./schema";
import { token } from "./session";
import type { Report, Schema } from "./types";

export class Failure extends Error {
  constructor(readonly report: Report) {
    super(report.message);
  }
}

export const reportOf = (error: unknown): Report =>
  error instanceof Failure ? error.report : { code: "page_failed", message: String(error) };

/** What the latest request showed of the service. */
export const useConnection = create<"up" | "down" | "signed-out">(() => "up");

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    request.headers.set("authorization", `Bearer ${token()}`);
  },
  async onResponse({ response }) {
    useConnection.setState(response.status === 401 ? "signed-out" : "up");
    if (!response.ok) throw new Failure(((await response.json()) as Schema["Error"]).error);
  },
  onError({ request }) {
    if (request.signal.aborted) return;
    useConnection.setState("down");
    return new Failure({ code: "service_down", message: text().connection.down });
  },
});

/** The body of a response. Anything but a success has been thrown by now. */
export async function body<T>(request: Promise<{ data?: T }>): Promise<T> {
  return (await request).data as T;
}

export const named = (name: string): { params: { path: { name: string } } } => ({
  params: { path: { name } },
});

export const upload = (file: Blob, name: string): Promise<Schema["Upload"]> =>
  body(api.POST("/api/upload", { params: { query: { name } }, ...raw(file) }));

/** The schema has no type for a body of bytes. */
const raw = (bytes: Blob): object => ({ body: bytes, bodySerializer: (it: Blob) => it });
