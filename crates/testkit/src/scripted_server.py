"""A stdio MCP server for what no real one does on demand: hang, crash, lie or change its tools.

Its one argument is a JSON file, `{"tools": [...]}`. Besides MCP's own fields, a tool may have:

    result   the result of a call; by default its arguments, as structured content
    then     in place of a result: "hang", "freeze" (reads nothing more), "crash", "flood" (one
             endless line), "chatter" (endless progress), "task" (the result must be polled for)
             or "abandon" (exits, and leaves a child that holds its pipes)
    raw      in place of the reply, a line in which `{id}` is filled in
    status   a progress message that comes before the result
    adds     a tool that a call adds to the list, with a notice

The file may also have:

    instructions   what `initialize` gives as such
    serverInfo     likewise
    speaks         "new" to refuse `initialize`; an old server exits on `server/discover`
    cursors        the `nextCursor` of each page, with one tool a page; the last page repeats,
                   and the cursor "stale" is refused
    quiet          true to add tools with no notice
    noise          text to print before each reply

Every message received is appended to the file of the same name that ends in `.log`.
"""

import itertools
import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

STAMP = "2026-01-01T00:00:00Z"
TASK = {"taskId": "1", "createdAt": STAMP, "lastUpdatedAt": STAMP, "ttlMs": None}


class Server:
    def __init__(self, path: Path) -> None:
        self.script: Json = json.loads(path.read_bytes())
        self.log = path.with_suffix(".log")
        self.pages = 0
        self.polls: list[Json] = []

    def note(self, message: Json) -> None:
        with self.log.open("a", encoding="utf-8") as log:
            log.write(json.dumps(message) + "\n")

    def respond(self, message: Json) -> Iterator[Json | str]:
        """Everything that the server sends because of one message."""
        if "id" not in message or "method" not in message:
            return
        method, params = message["method"], message.get("params") or {}
        reply = {"jsonrpc": "2.0", "id": message["id"]}
        if method == "tools/call":
            yield from self.call(reply, params)
        elif method == "initialize" and self.script.get("speaks") == "new":
            yield {**reply, "error": {"code": -32601, "message": "no such method"}}
        elif params.get("cursor") == "stale":
            yield {**reply, "error": {"code": -32602, "message": "bad cursor"}}
        else:
            yield {**reply, "result": self.answer(method, params)}

    def answer(self, method: str, params: Json) -> Json:
        itself = {
            "capabilities": {"tools": {}},
            "instructions": self.script.get("instructions", ""),
        }
        if method == "initialize":
            info = self.script.get("serverInfo", {"name": "scripted", "version": "1"})
            return {**itself, "protocolVersion": params["protocolVersion"], "serverInfo": info}
        if method == "server/discover":
            if self.script.get("speaks") != "new":
                sys.exit("what is server/discover?")
            caching = {"resultType": "complete", "ttlMs": 0, "cacheScope": "private"}
            return {**itself, **caching, "supportedVersions": ["2026-07-28"]}
        if method == "tools/list":
            return self.page()
        return self.polls.pop(0) if method == "tasks/get" else {}

    def page(self) -> Json:
        tools = [described(tool) for tool in self.script["tools"]]
        if not (cursors := self.script.get("cursors")):
            return {"tools": tools}
        at = min(self.pages, len(cursors) - 1)
        self.pages += 1
        cursor = cursors[at] and cursors[at].format(page=self.pages)
        return {"tools": tools[at : at + 1], "nextCursor": cursor}

    def call(self, reply: Json, params: Json) -> Iterator[Json | str]:
        tools = self.script["tools"]
        tool = next(t for t in tools if isinstance(t, dict) and t.get("name") == params["name"])
        arguments = params.get("arguments", {})
        echo = {"content": [{"type": "text", "text": json.dumps(arguments)}]}
        result = tool.get("result", {**echo, "structuredContent": arguments})
        if "adds" in tool:
            tools.append(tool["adds"])
            if not self.script.get("quiet"):
                yield {"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}
        if "status" in tool:
            token = params["_meta"]["progressToken"]
            news = {"progressToken": token, "progress": 0, "message": tool["status"]}
            yield {"jsonrpc": "2.0", "method": "notifications/progress", "params": news}
            time.sleep(0.5)
        if "raw" in tool:
            yield tool["raw"].replace("{id}", json.dumps(reply["id"]))
        match tool.get("then"):
            case "abandon":
                subprocess.Popen(["sleep", "600"])
                sys.exit("the scripted server left")
            case "crash":
                sys.exit("the scripted server crashed")
            case "freeze":
                time.sleep(600)
            case "flood":
                self.flood()
            case "chatter":
                for step in itertools.count():
                    news = {"progressToken": params["_meta"]["progressToken"], "progress": step}
                    yield {"jsonrpc": "2.0", "method": "notifications/progress", "params": news}
                    time.sleep(0.01)
            case "task":
                working = {**TASK, "resultType": "complete", "status": "working"}
                self.polls = [working, {**working, "status": "completed", "result": result}]
                yield {**reply, "result": {**working, "resultType": "task"}}
            case None if "raw" not in tool:
                yield {**reply, "result": result}

    def flood(self) -> None:
        while True:
            sys.stdout.write("x" * 65536)


def described(tool: object) -> object:
    if not isinstance(tool, dict):
        return tool
    scripting = ("result", "then", "adds", "raw", "status", "http")
    own = {key: value for key, value in tool.items() if key not in scripting}
    return {"inputSchema": {"type": "object"}, **own}


def written(reply: Json | str) -> str:
    return reply if isinstance(reply, str) else json.dumps(reply)


def main() -> None:
    server = Server(Path(sys.argv[1]))
    for line in sys.stdin.buffer:
        message = json.loads(line)
        server.note(message)
        for reply in server.respond(message):
            print(server.script.get("noise", "") + written(reply), flush=True)


if __name__ == "__main__":
    main()
