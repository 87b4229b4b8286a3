"""Google ADK's `McpToolset`, outside any agent."""

import asyncio
import json
import sys

from google.adk.agents import LlmAgent
from google.adk.agents.invocation_context import InvocationContext
from google.adk.sessions import InMemorySessionService
from google.adk.tools import ToolContext
from google.adk.tools.mcp_tool import (
    McpToolset,
    StdioConnectionParams,
    StreamableHTTPConnectionParams,
)
from mcp import StdioServerParameters


async def tool_context():
    sessions = InMemorySessionService()
    session = await sessions.create_session(app_name="test", user_id="test")
    agent = LlmAgent(name="test")
    return ToolContext(
        InvocationContext(session_service=sessions, invocation_id="1", agent=agent, session=session)
    )


async def main(server):
    if "url" in server:
        way = StreamableHTTPConnectionParams(**server, timeout=60)
    else:
        way = StdioConnectionParams(server_params=StdioServerParameters(**server), timeout=60)
    toolset = McpToolset(connection_params=way)
    tools = {tool.name: tool for tool in await toolset.get_tools()}
    for tool in tools.values():
        # This is where a schema that Gemini can't take fails.
        tool._get_declaration()
    context = await tool_context()
    found = await tools["search_files"].run_async(args={"query": "zebra"}, tool_context=context)
    print(json.dumps({"tools": list(tools), "found": found["structuredContent"]}))
    await toolset.close()


asyncio.run(main(json.loads(sys.argv[1])))
