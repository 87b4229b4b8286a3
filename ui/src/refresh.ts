// The terminal, the widget and other tabs change the same home, and the service may come and go.

import { api, useConnection } from "./api/client";
import { cache } from "./api/queries";
import { shareSession, signIn } from "./api/session";
import { resume } from "./turns/live";

const KNOCK_EVERY_MS = 1500;

export function keepInStep(): void {
  let knocking: number | undefined;
  useConnection.subscribe((now, before) => {
    clearInterval(knocking);
    // Even a refusal may have come from another program on the port.
    if (now !== "up") knocking = window.setInterval(knock, KNOCK_EVERY_MS);
    // The next to sign it in may be another home.
    if (now === "signed-out") cache.clear();
    if (now === "up" && before !== "up") void refresh();
  });
  shareSession(() => {
    if (useConnection.getState() === "signed-out") void signIn().then(knock);
  });
  addEventListener("focus", () => void refresh());
  resume().catch(() => undefined);
}

/** A failure here shows as the connection's state, or at the query that it belongs to. */
async function refresh(): Promise<void> {
  await resume().catch(() => undefined);
  await cache.invalidateQueries();
}

function knock(): void {
  api.GET("/api/turns").catch(() => undefined);
}
