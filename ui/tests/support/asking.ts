import type { User } from "./user";

/** Its one tool puts a form to the user, and gives back what it was sent. */
const SERVER = String.raw`
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const requestedSchema = JSON.parse(process.argv[2]);
const serverInfo = { name: "asking", version: "1" };
let call;
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (method === "initialize") {
    const { protocolVersion } = params;
    send({ id, result: { protocolVersion, capabilities: { tools: {} }, serverInfo } });
  } else if (method === "tools/list") {
    send({ id, result: { tools: [{ name: "form", inputSchema: { type: "object" } }] } });
  } else if (method === "tools/call") {
    call = id;
    send({ id: "form", method: "elicitation/create", params: { message: "Well?", requestedSchema } });
  } else if (id === "form") {
    send({ id: call, result: { content: [{ type: "text", text: JSON.stringify(result.content) }] } });
  } else if (id !== undefined) {
    send({ id, error: { code: -32601, message: "Method not found" } });
  }
});`;

/** The entry of a server whose tool `form` asks for these fields. */
export const asking = (user: User, properties: object, required: string[] = []) => ({
  command: process.execPath,
  args: [
    user.write("asking.cjs", SERVER),
    JSON.stringify({ type: "object", properties, required }),
  ],
  permissions: { form: "allow" },
});
