// The TypeScript SDK, which also checks each result against its output schema.

const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
const http = require("@modelcontextprotocol/sdk/client/streamableHttp.js");
const { ElicitRequestSchema } = require("@modelcontextprotocol/sdk/types.js");

async function main(server) {
  const requestInit = { headers: server.headers };
  const transport = server.url
    ? new http.StreamableHTTPClientTransport(new URL(server.url), { requestInit })
    : new StdioClientTransport(server);
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: "accept", content: {} }));
  await client.connect(transport);
  const tools = (await client.listTools()).tools.map((tool) => tool.name);
  await client.callTool({ name: "index_files", arguments: { folder: "~/New" } });
  const found = await client.callTool({ name: "search_files", arguments: { query: "zebra" } });
  console.log(JSON.stringify({ tools, found: found.structuredContent }));
  await client.close();
}

main(JSON.parse(process.argv[2]));
