"""Python `mcp` 1.x. `it/service/clients.rs` says what each of these clients does."""

import asyncio
import json
import sys

import httpx
from mcp import ClientSession, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import streamable_http_client


async def agree(_context, _question):
    return types.ElicitResult(action="accept", content={})


async def main(server):
    if "url" in server:
        http = httpx.AsyncClient(headers=server["headers"], timeout=60)
        transport = streamable_http_client(server["url"], http_client=http)
    else:
        transport = stdio_client(StdioServerParameters(**server))
    async with transport as streams, ClientSession(*streams[:2], elicitation_callback=agree) as it:
        version = (await it.initialize()).protocolVersion
        tools = [tool.name for tool in (await it.list_tools()).tools]
        await it.call_tool("index_files", {"folder": "~/New"})
        found = await it.call_tool("search_files", {"query": "zebra"})
        print(json.dumps({"version": version, "tools": tools, "found": found.structuredContent}))


asyncio.run(main(json.loads(sys.argv[1])))
