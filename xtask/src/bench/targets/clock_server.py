"""An MCP server with one tool, which is as quick to start as Python allows.

Its one argument is a file that grows by a byte with each call.
"""

import json
import sys

SCHEMA = {"type": "object", "properties": {"timezone": {"type": "string"}}}
TOOL = {"name": "get_time", "description": "The time in an IANA zone.", "inputSchema": SCHEMA}
RESULTS = {
    "initialize": {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "clock", "version": "1"},
    },
    "tools/list": {"tools": [TOOL]},
    "tools/call": {"content": [{"type": "text", "text": "It is nine"}]},
}
UNKNOWN = {"code": -32601, "message": "no such method"}

with open(sys.argv[1], "ab", buffering=0) as calls:
    for line in sys.stdin:
        message = json.loads(line)
        if message["method"] == "tools/call":
            calls.write(b".")
        if "id" in message:
            result = RESULTS.get(message["method"])
            outcome = {"result": result} if result else {"error": UNKNOWN}
            print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **outcome}), flush=True)
