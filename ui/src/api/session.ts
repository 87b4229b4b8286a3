// While Jipsa is stopped, any program may listen on its port, and would be given what is stored here
// at a reload. So the session's key stays in memory, and only tokens that die with the service are
// stored or sent. `crates/app/src/service/sessions.rs` is the other side.

import type { Schema } from "./types";

const TOKEN = "jipsa.token";
const TICKET = "jipsa.ticket";
const PORT = location.port || "80";

interface Session {
  id: string;
  key: CryptoKey;
}

/** Why there is no token to send. */
export type Absence = "down" | "signed-out";

let session: Session | undefined;

export const linkCode = (): string | undefined => /^#code=(\w+)$/.exec(location.hash)?.[1];

/** Gets a session for the code in the page's address, or for what an earlier page has stored. */
export async function signIn(): Promise<void> {
  const code = linkCode();
  if (code) history.replaceState(null, "", location.pathname);
  const stored = { token: localStorage.getItem(TOKEN), ticket: localStorage.getItem(TICKET) };
  let given = await post<Schema["Session"]>("/api/session", { code, ...stored });
  if (code && typeof given === "string") given = await post("/api/session", stored);
  if (typeof given === "string") return;
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes(given.key), hmac, false, ["sign"]);
  session = { id: given.id, key };
}

/** Lets the session outlast a reload, and calls back when another tab may have signed in. */
export function shareSession(onSignIn: () => void): void {
  addEventListener("storage", ({ key }) => key === TOKEN && onSignIn());
  // The service may have restarted unnoticed. It takes this if it had the port by then.
  addEventListener("beforeunload", () => {
    if (!session) return;
    void stamp(session, String(Date.now())).then((it) => localStorage.setItem(TICKET, it));
  });
}

/** A token for the next request, once what listens on the port has proved to be Jipsa. */
export async function authorize(): Promise<{ token: string } | Absence> {
  const own = session;
  if (!own) return "signed-out";
  const challenge = crypto.randomUUID();
  const answer = await post<Schema["Proof"]>("/api/session/proof", { id: own.id, challenge });
  if (typeof answer === "string") return answer;
  if (answer.proof !== (await sign(own, `proof ${PORT} ${answer.run} ${challenge}`))) return "down";
  const token = await stamp(own, answer.run);
  localStorage.setItem(TOKEN, token);
  return { token };
}

async function post<T extends object>(path: string, body: object): Promise<T | Absence> {
  try {
    const headers = { "content-type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    const answer = { ...((await response.json()) as T & Partial<Schema["Error"]>) };
    if (response.ok) return answer;
    return answer.error?.kind === "unauthorized" ? "signed-out" : "down";
  } catch {
    return "down";
  }
}

async function stamp(own: Session, when: string): Promise<string> {
  return `${own.id}.${when}.${await sign(own, `token ${PORT} ${when}`)}`;
}

async function sign({ key }: Session, text: string): Promise<string> {
  const signature = new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes(text)));
  return Array.from(signature, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

const bytes = (text: string): BufferSource => new TextEncoder().encode(text);
