import type { User } from "./user";

/** Its one tool notes in `.called` that it was called, and never answers. */
const SERVER = String.raw`
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const serverInfo = { name: "stalling", version: "1" };
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize") {
    const { protocolVersion } = params;
    send({ id, result: { protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === "tools/list") {
    send({ id, result: { tools: [{ name: "send", inputSchema: { type: "object" } }] } });
  } else if (method === "tools/call") {
    require("node:fs").writeFileSync(process.argv[2], params.name);
  } else if (id !== undefined) {
    send({ id, error: { code: -32601, message: "Method not found" } });
  }
});`;

export const stalling = (user: User) => ({
  command: process.execPath,
  args: [user.write("stalling.cjs", SERVER), user.write(".called", "")],
  permissions: { send: "allow" },
});
