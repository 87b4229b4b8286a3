import { EventSourceParserStream } from "eventsource-parser/stream";

import type { TurnEvent } from "../api/types";

const LULL_MS = 200;

/** A response's events. They end quietly when it breaks, or at a lull while `mayHangUp`. */
export async function* read<Event = TurnEvent>(
  response: Response,
  mayHangUp: () => boolean,
): AsyncGenerator<Event> {
  const reader = response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  while (reader) {
    const lull = setTimeout(() => mayHangUp() && void reader.cancel(), LULL_MS);
    const next = await reader.read().catch(() => undefined);
    clearTimeout(lull);
    if (!next || next.done) return;
    yield JSON.parse(next.value.data) as Event;
  }
}
