//! MCP servers on the loopback interface, each for as long as its value lives.

use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use crate::peers::{self, installed};
use crate::{Owned, Sandbox, eventually};

pub struct Remote {
    /// Where its MCP endpoint is.
    pub url: String,
    pub origin: String,
    pub port: u16,
    _process: Owned,
}

impl Remote {
    /// `server-everything`, with `streamableHttp` or `sse` as its transport.
    pub fn everything(sandbox: &Sandbox, transport: &str) -> Self {
        Self::everything_at(sandbox, transport, 0)
    }

    pub fn everything_at(sandbox: &Sandbox, transport: &str, port: u16) -> Self {
        let mut node = node(sandbox);
        node.arg(installed("node/node_modules/.bin/mcp-server-everything")).arg(transport);
        Self::start(
            sandbox,
            node.env("PORT", port.to_string()),
            if transport == "sse" { "/sse" } else { "/mcp" },
        )
    }

    /// [`peers::sdk`], over HTTP.
    pub fn sdk(sandbox: &Sandbox) -> Self {
        Self::start(sandbox, &mut python(sandbox, &peers::sdk(sandbox)), "/mcp")
    }

    /// [`peers::scripted`], over HTTP; `scripted_http.py` describes what more its script may say.
    pub fn scripted(sandbox: &Sandbox, name: &str, script: Value) -> Self {
        let mut entry = peers::scripted(sandbox, name, script);
        sandbox.write(".scripted/scripted_server.py", include_str!("scripted_server.py"));
        entry["args"][1] =
            json!(sandbox.write(".scripted/front.py", include_str!("scripted_http.py")));
        Self::start(sandbox, &mut python(sandbox, &entry), "/mcp")
    }

    /// A server that takes only the tokens of its `oidc-provider`; `protected.cjs` describes it.
    pub fn protected(sandbox: &Sandbox) -> Self {
        let mut node = node(sandbox);
        node.arg(sandbox.write(".protected.cjs", include_str!("protected.cjs")));
        Self::start(sandbox, node.env("NODE_PATH", installed("node/node_modules")), "/mcp")
    }

    /// Its entry for `mcp.json`.
    pub fn entry(&self) -> Value {
        json!({"url": self.url, "allowPrivate": true})
    }

    fn start(sandbox: &Sandbox, command: &mut Command, path: &str) -> Self {
        static STARTED: AtomicU32 = AtomicU32::new(0);
        let port_file = sandbox.path(format!(".port{}", STARTED.fetch_add(1, Ordering::Relaxed)));
        command.env("PORT_FILE", &port_file).stdout(Stdio::null()).stderr(Stdio::null());
        let mut process = Owned::spawn(command);
        eventually("the server listens", || {
            assert_eq!(process.try_wait().unwrap(), None, "{command:?}");
            sandbox.read(&port_file).ends_with('\n')
        });
        let port = sandbox.read(&port_file).trim().parse().unwrap();
        let origin = format!("http://127.0.0.1:{port}");
        Self { url: format!("{origin}{path}"), origin, port, _process: process }
    }
}

fn node(sandbox: &Sandbox) -> Command {
    let mut node = sandbox.program("node");
    node.arg("--require").arg(peers::loopback_only(sandbox));
    node
}

fn python(sandbox: &Sandbox, entry: &Value) -> Command {
    let mut python = sandbox.program(entry["command"].as_str().unwrap());
    python.args(entry["args"].as_array().unwrap().iter().filter_map(Value::as_str));
    python
}
