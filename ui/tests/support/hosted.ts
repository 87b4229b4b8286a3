// One loopback stand-in for the hosted services: a chat model, an image provider and YouTube.

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export const KEY = "test-key";
export const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==";

/** A reply in pieces, each of which is sent when it is there. */
type Reply = string | (string | Promise<string>)[];

export const plan = (steps: [string, object][], then = "done") =>
  JSON.stringify({
    steps: steps.map(([tool, args], at) => ({ id: `s${at + 1}`, tool, args })),
    then,
    say: "",
  });

/** A piece of a reply that is held back until `release`. */
export function held() {
  let release!: (piece: string) => void;
  const piece = new Promise<string>((resolve) => (release = resolve));
  return { piece, release };
}

export class Hosted {
  readonly heard: { path: string; body: string }[] = [];
  /** While this is false, a request for a picture is never answered. */
  isDrawing = true;
  private readonly script: Reply[] = [];
  private readonly server = createServer((request, response) => this.answer(request, response));

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  get origin() {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** What the model says next. It refuses any request beyond these. */
  says(...replies: Reply[]) {
    this.script.push(...replies);
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  private async answer(request: IncomingMessage, response: ServerResponse) {
    const path = request.url ?? "";
    const body = (request.method === "POST" ? await json(request) : {}) as { stream?: boolean };
    this.heard.push({ path, body: JSON.stringify(body) });
    if (path.startsWith("/embed/")) return response.end();
    if (path === "/v1/interactions" && !this.isDrawing) return;
    if (path !== "/v1/chat/completions") return send(response, 200, fixed(path, this.heard.length));
    if (request.headers.authorization !== `Bearer ${KEY}`) {
      return send(response, 401, {
        error: { message: "Incorrect API key", code: "invalid_api_key" },
      });
    }

    const reply = this.script.shift();
    if (reply === undefined)
      return send(response, 400, { error: { message: "The script is over" } });
    const pieces = [reply].flat();
    if (!body.stream) {
      const message = { role: "assistant", content: (await Promise.all(pieces)).join("") };
      return send(response, 200, { choices: [{ index: 0, message, finish_reason: "stop" }] });
    }
    const chunk = (choice: object) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`;
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const piece of pieces)
      response.write(chunk({ index: 0, delta: { content: await piece } }));
    response.end(`${chunk({ index: 0, delta: {}, finish_reason: "stop" })}data: [DONE]\n\n`);
  }
}

function send(response: ServerResponse, status: number, body: object | undefined) {
  response.writeHead(body ? status : 404, { "content-type": "application/json" });
  response.end(JSON.stringify(body ?? {}));
}

const video = (videoId: string, title: string, length: string) => ({
  videoRenderer: {
    videoId,
    title: { simpleText: title },
    ownerText: { runs: [{ text: "Home Kitchen" }] },
    lengthText: { simpleText: length },
    viewCountText: { simpleText: "980,000 views" },
    publishedTimeText: { simpleText: "3 weeks ago" },
  },
});

function fixed(path: string, count: number) {
  const contents = [
    video("vidKimchi01", "Kimchi stew in 15 minutes", "14:52"),
    video("vidKimchi02", "김치찌개, 이렇게 끓이면 실패가 없습니다", "8:07"),
  ];
  const list = { sectionListRenderer: { contents: [{ itemSectionRenderer: { contents } }] } };
  const track = {
    baseUrl: "https://www.youtube.com/api/timedtext?v=vidKimchi01",
    languageCode: "en",
  };
  const image = { type: "image", mime_type: "image/png", data: PNG };
  return {
    "/youtubei/v1/search": {
      contents: { twoColumnSearchResultsRenderer: { primaryContents: list } },
    },
    "/youtubei/v1/player": {
      playabilityStatus: { status: "OK" },
      videoDetails: { videoId: "vidKimchi01", title: "Kimchi stew in 15 minutes" },
      captions: { playerCaptionsTracklistRenderer: { captionTracks: [track] } },
    },
    "/api/timedtext": {
      events: [{ tStartMs: 95_000, dDurationMs: 4000, segs: [{ utf8: "Fry the kimchi first." }] }],
    },
    "/v1/interactions": {
      id: `interaction-${count}`,
      status: "completed",
      steps: [{ type: "model_output", content: [image] }],
    },
  }[path.split("?")[0]];
}
