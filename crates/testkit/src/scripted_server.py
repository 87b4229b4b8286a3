"""A stdio MCP server for what no real one does on demand: hang, crash, lie or change its tools.

Its one argument is a JSON file, `{"tools": [...]}`. Besides MCP's own fields, a tool may have:

    result   the result of a call; by default its arguments, as structured content
    then     "hang" or "crash" in place of a result

Every message received is appended to the file of the same name that ends in `.log`.
"""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def answer(method: str, params: Json, script: Json) -> Json | None:
    tools: list[Json] = script["tools"]
    if method == "initialize":
        return {
            "protocolVersion": params["protocolVersion"],
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "scripted", "version": "1"},
            "instructions": script.get("instructions", ""),
        }
    if method == "tools/list":
        return {"tools": [described(tool) for tool in tools]}
    if method == "tools/call":
        tool = next(tool for tool in tools if tool["name"] == params["name"])
        return call(tool, params.get("arguments", {}))
    return {}


def described(tool: Json) -> Json:
    own = {key: value for key, value in tool.items() if key not in ("result", "then")}
    return {"inputSchema": {"type": "object"}, **own}


def call(tool: Json, arguments: Json) -> Json | None:
    if tool.get("then") == "crash":
        sys.exit("the scripted server crashed")
    if tool.get("then") == "hang":
        return None
    echo = {"content": [{"type": "text", "text": json.dumps(arguments)}]}
    result: Json = tool.get("result", {**echo, "structuredContent": arguments})
    return result


def main() -> None:
    path = Path(sys.argv[1])
    script = json.loads(path.read_bytes())
    for line in sys.stdin.buffer:
        with path.with_suffix(".log").open("ab") as log:
            log.write(line)
        message = json.loads(line)
        if "id" not in message or "method" not in message:
            continue
        result = answer(message["method"], message.get("params") or {}, script)
        if result is not None:
            reply = {"jsonrpc": "2.0", "id": message["id"], "result": result}
            print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
