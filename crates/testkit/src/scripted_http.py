"""The scripted server over Streamable HTTP, on a free loopback port that goes into PORT_FILE.

Each entry of its log also has the request's `path` and `headers`. Its script may also have:

    requires   headers without which a request gets 401
    tls        a PEM file with the certificate and the key to serve HTTPS with
    routes     by path, a fixed response: `status`, `headers`, and a `body` in which `{origin}` is
               filled in, or "endless"
    session    the id of the session that `initialize` opens

A tool may have `http`: such fixed responses, for its first calls.
`{authorization}` and `{time}` are filled in too.
"""

import json
import os
import ssl
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from scripted_server import Json, Server, written

SERVER = Server(Path(sys.argv[1]))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        message = json.loads(body) if body.startswith("{") else {"body": body}
        headers = {name.lower(): value for name, value in self.headers.items()}
        SERVER.note({**message, "path": self.path, "headers": headers})

        script = SERVER.script
        if route := script.get("routes", {}).get(self.path):
            self.send_fixed(route)
        elif self.path.split("?")[0] != "/mcp":
            self.send_fixed({"status": 404})
        elif not script.get("requires", {}).items() <= headers.items():
            self.send_fixed({"status": 401})
        elif self.command != "POST":
            self.send_fixed({"status": 405})
        elif "id" not in message:
            self.send_fixed({"status": 202})
        elif fixed := self.fixed_for(message):
            self.send_fixed(fixed)
        else:
            self.send_events(message)

    do_GET = do_POST

    def fixed_for(self, message: Json) -> Json | None:
        name = (message.get("params") or {}).get("name")
        tools = (tool for tool in SERVER.script["tools"] if tool["name"] == name)
        return next((tool["http"].pop(0) for tool in tools if tool.get("http")), None)

    def send_events(self, message: Json) -> None:
        headers = {"Content-Type": "text/event-stream"}
        if message.get("method") == "initialize" and "session" in SERVER.script:
            headers["Mcp-Session-Id"] = SERVER.script["session"]
        self.send_fixed({"headers": headers})
        for reply in SERVER.respond(message):
            self.wfile.write(f"data: {written(reply)}\n\n".encode())

    def send_fixed(self, route: Json) -> None:
        self.send_response(route.get("status", 200))
        for name, value in route.get("headers", {"Content-Type": "application/json"}).items():
            self.send_header(name, value)
        self.end_headers()
        body = route.get("body", "")
        while body == "endless":
            self.wfile.write(b" " * 65536)
        text = body if isinstance(body, str) else json.dumps(body)
        text = text.replace("{time}", str(time.time_ns()))
        text = text.replace("{authorization}", self.headers.get("Authorization", ""))
        self.wfile.write(text.replace("{origin}", f"http://{self.headers['Host']}").encode())


if __name__ == "__main__":
    http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    if pem := SERVER.script.get("tls"):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(pem)
        http.socket = tls.wrap_socket(http.socket, server_side=True)
    Path(os.environ["PORT_FILE"]).write_text(f"{http.server_port}\n")
    http.serve_forever()
