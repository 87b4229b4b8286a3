"""Python `mcp` 2.x, which speaks 2026-07-28."""

import asyncio
import json
import sys

import httpx2
from mcp import Client, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client


async def agree(_context, _question):
    return types.ElicitResult(action="accept", content={})


async def main(server):
    if "url" in server:
        http = httpx2.AsyncClient(headers=server["headers"], timeout=60)
        transport = streamable_http_client(server["url"], http_client=http)
    else:
        transport = StdioServerParameters(**server)
    async with Client(transport, elicitation_callback=agree) as it:
        tools = [tool.name for tool in (await it.list_tools()).tools]
        await it.call_tool("index_files", {"folder": "~/New"})
        found = (await it.call_tool("search_files", {"query": "zebra"})).structured_content
        print(json.dumps({"version": it.protocol_version, "tools": tools, "found": found}))


asyncio.run(main(json.loads(sys.argv[1])))
