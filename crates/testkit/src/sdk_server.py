"""A server made with the official Python SDK, which speaks both protocol generations.

It serves HTTP on a free loopback port if PORT_FILE says where to write that port, or else stdio.
"""

import os
import socket
from pathlib import Path
from typing import Annotated

import uvicorn
from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve
from pydantic import create_model

Guest = create_model("Guest", name=(str, ...), seats=(int, 2))
server = MCPServer("sdk")


def ask_guest() -> object:
    return Elicit("Who is the table for?", Guest)


def book(guest: Annotated[object, Resolve(ask_guest)]) -> str:
    """Asks the user for a name and a number of seats."""
    return f"Booked: {guest}"


def learned() -> str:
    return "I am new."


async def learn(context: Context) -> str:
    """Adds the tool `learned`, and announces that."""
    server.add_tool(learned)
    await context.notify_tools_changed()
    return "Done."


def main() -> None:
    server.add_tool(book)
    server.add_tool(learn)
    if port_file := os.environ.get("PORT_FILE"):
        listener = socket.create_server(("127.0.0.1", 0))
        Path(port_file).write_text(f"{listener.getsockname()[1]}\n")
        uvicorn.Server(uvicorn.Config(server.streamable_http_app())).run([listener])
    else:
        server.run()


if __name__ == "__main__":
    main()
