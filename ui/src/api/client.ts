import createClient from "openapi-fetch";
import { create } from "zustand";

import { text } from "../text";
import type { paths } from "./schema";
import { type Absence, authorize } from "./session";
import type { Report, Schema } from "./types";

export class Failure extends Error {
  constructor(readonly report: Report) {
    super(report.message);
  }
}

/** A fault that the page found by itself. */
export const ownReport = (kind: Report["kind"], message: string): Report => ({
  code: "page",
  kind,
  message,
});

export const reportOf = (error: unknown): Report =>
  error instanceof Failure ? error.report : ownReport("internal", String(error));

/** What the latest request showed of the service. */
export const useConnection = create<"up" | Absence>(() => "up");

export const api = createClient<paths>();

/** Fails unless it is Jipsa that listens, so nothing is sent to or loaded from another program. */
export async function reachJipsa(): Promise<{ token: string }> {
  const answer = await authorize();
  if (typeof answer === "string") throw absent(answer);
  return answer;
}

function absent(why: Absence): Failure {
  useConnection.setState(why);
  return new Failure(
    why === "down"
      ? ownReport("unavailable", text("connection_down"))
      : ownReport("unauthorized", text("connection_signed_out")),
  );
}

api.use({
  async onRequest({ request }) {
    request.headers.set("authorization", `Bearer ${(await reachJipsa()).token}`);
  },
  async onResponse({ response }) {
    useConnection.setState(response.status === 401 ? "signed-out" : "up");
    if (!response.ok) throw new Failure(((await response.json()) as Schema["Error"]).error);
  },
  onError({ request }) {
    return request.signal.aborted ? undefined : absent("down");
  },
});

/** The body of a response. Anything but a success has been thrown by now. */
export async function body<T>(request: Promise<{ data?: T }>): Promise<T> {
  return (await request).data as T;
}

export const named = (name: string): { params: { path: { name: string } } } => ({
  params: { path: { name } },
});

/** An `img` can't send the token itself. */
export const pictureAt = (path: string): Promise<Blob> =>
  body<Blob>(api.GET("/api/picture", { params: { query: { path } }, parseAs: "blob" }));

/** A picture is only checked, unless it is to be kept. */
export const upload = (file: Blob, name: string, keep = false): Promise<Schema["Upload"]> =>
  body(api.POST("/api/upload", { params: { query: { name, keep } }, ...raw(file) }));

/** The schema has no type for a body of bytes. */
const raw = (bytes: Blob): object => ({ body: bytes, bodySerializer: (it: Blob) => it });
