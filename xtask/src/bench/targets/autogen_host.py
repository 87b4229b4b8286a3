"""AutoGen at its quickest: one request for a plan, which plain code then runs.

Arguments: the model's URL, a sentence, a number of turns, and an MCP server's command line.
Prints the seconds that each turn took.
"""

import asyncio
import json
import sys
import time

from autogen_agentchat.agents import AssistantAgent
from autogen_ext.models.openai import OpenAIChatCompletionClient
from autogen_ext.tools.mcp import McpWorkbench, StdioServerParams
from pydantic import create_model

Step = create_model("Step", tool=str, args=str)
Plan = create_model("Plan", steps=list[Step])  # type: ignore[valid-type]


async def main(url: str, sentence: str, turns: str, command: str, *args: str) -> None:
    abilities = dict.fromkeys(["function_calling", "json_output", "structured_output"], True)
    about = {**abilities, "vision": False, "family": "unknown"}
    model = OpenAIChatCompletionClient(model="any", base_url=url, api_key="none", model_info=about)
    seconds = []
    async with McpWorkbench(StdioServerParams(command=command, args=list(args))) as server:
        tools = json.dumps(await server.list_tools())
        for _ in range(int(turns)):
            started = time.perf_counter()
            agent = AssistantAgent("planner", model, system_message=tools, output_content_type=Plan)
            reply = await agent.run(task=sentence)
            for step in reply.messages[-1].content.steps:
                await server.call_tool(step.tool.removeprefix("clock/"), json.loads(step.args))
            seconds.append(time.perf_counter() - started)
    print(json.dumps(seconds))


asyncio.run(main(*sys.argv[1:]))
