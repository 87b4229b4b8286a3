//! Jipsa as a server.

use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::{Owned, Sandbox};

/// `jipsa serve`, on a free port.
pub struct Served {
    pub url: String,
    pub mcp_url: String,
    pub mcp_token: String,
    pub api_token: String,
    pub process: Owned,
}

/// `jipsa mcp`, with a session of 2025-11-25 that is spoken line by line.
pub struct StdioClient {
    pub process: Owned,
    output: BufReader<ChildStdout>,
}

impl Served {
    pub fn start(user: &Sandbox) -> Self {
        let mut serve = user.command(&["serve", "--port", "0", "--json"]);
        let mut process = Owned::spawn(serve.stdout(Stdio::piped()));
        let address = next_line(&mut BufReader::new(process.stdout.take().unwrap()));
        let text = |key: &str| address[key].as_str().unwrap().to_owned();
        let token = |arguments| user.run(arguments).exits(0).stdout.trim().to_owned();
        let (mcp_token, api_token) = (token(&["token"]), token(&["token", "--api"]));
        Self { url: text("url"), mcp_url: text("mcp_url"), mcp_token, api_token, process }
    }
}

impl StdioClient {
    pub fn start(user: &Sandbox, flags: &[&str]) -> Self {
        let mut mcp = user.command(&[&["mcp"], flags].concat());
        let mut process = Owned::spawn(mcp.stdin(Stdio::piped()).stdout(Stdio::piped()));
        let output = BufReader::new(process.stdout.take().unwrap());
        let mut client = Self { process, output };
        client.request("initialize", Self::hello());
        client.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        client
    }

    /// The parameters of `initialize`.
    pub fn hello() -> Value {
        let client = json!({"name": "test", "version": "1"});
        json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client})
    }

    /// The whole response. It fails if the next line of output is anything else.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        next_line(&mut self.output)
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.request("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take()
    }

    fn send(&mut self, message: Value) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{message}").unwrap();
    }
}

fn next_line(output: &mut impl BufRead) -> Value {
    let mut line = String::new();
    output.read_line(&mut line).unwrap();
    serde_json::from_str(&line).unwrap_or_else(|cause| panic!("{cause}: {line:?}"))
}
