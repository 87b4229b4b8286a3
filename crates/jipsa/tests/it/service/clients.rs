//! Real clients, over stdio and HTTP. Each lists the tools and searches. Those that can be asked
//! first agree to index a new folder, and so find one file more.

use std::process::Command;

use jipsa_testkit::{Run, Sandbox, Served, peers};
use serde_json::{Value, json};

use super::{names, with_documents};

/// Runs `check` with a fresh user and their entry for Jipsa, on each transport.
fn on_each_transport(check: impl Fn(&Sandbox, Value)) {
    let user = with_documents();
    let env = json!({"HOME": user.path(""), "JIPSA_HOME": user.path(".jipsa")});
    check(&user, json!({"command": env!("CARGO_BIN_EXE_jipsa"), "args": ["mcp"], "env": env}));

    let user = with_documents();
    let served = Served::start(&user);
    let headers = json!({"Authorization": format!("Bearer {}", served.mcp_token)});
    check(&user, json!({"url": served.mcp_url, "headers": headers}));
}

fn output(command: &mut Command) -> Value {
    Run::from(command.output().unwrap()).exits(0).json()
}

fn script(mut interpreter: Command, name: &str, server: &Value, hits: usize) -> Value {
    let script = format!("{}/tests/clients/{name}", env!("CARGO_MANIFEST_DIR"));
    let seen = output(interpreter.arg(script).arg(server.to_string()));
    assert!(seen["tools"].as_array().unwrap().contains(&json!("launch_program")), "{seen}");
    assert_eq!(names(&seen["found"]["hits"]).len(), hits, "{seen}");
    seen
}

fn python(user: &Sandbox, environment: &str) -> Command {
    let mut python = user.program(peers::installed(&format!("{environment}/bin/python")));
    python.env("GOOGLE_API_USE_CLIENT_CERTIFICATE", "false").env("OTEL_SDK_DISABLED", "true");
    python
}

#[test]
fn python_sdk_1() {
    on_each_transport(|user, server| {
        assert_eq!(script(python(user, "adk"), "sdk_1.py", &server, 2)["version"], "2025-11-25");
    });
}

#[test]
fn python_sdk_2() {
    on_each_transport(|user, server| {
        assert_eq!(script(python(user, "python"), "sdk_2.py", &server, 2)["version"], "2026-07-28");
    });
}

#[test]
fn google_adk() {
    on_each_transport(|user, server| drop(script(python(user, "adk"), "adk.py", &server, 1)));
}

#[test]
fn typescript_sdk() {
    on_each_transport(|user, server| {
        let mut node = user.program("node");
        node.env("NODE_PATH", peers::installed("node/node_modules"));
        script(node, "sdk.cjs", &server, 2);
    });
}

#[test]
fn inspector_with_strict_schemas() {
    on_each_transport(|user, mut server| {
        server["type"] = if server["url"].is_string() { "streamable-http" } else { "stdio" }.into();
        let config = user.write("inspect.json", json!({"mcpServers": {"it": server}}).to_string());
        let inspect = |arguments: &[&str]| {
            let program = peers::installed("inspector/node_modules/.bin/mcp-inspector");
            let mut inspector = user.program(peers::recent_node());
            inspector.arg(program).env("MCP_INSPECTOR_SECRET_STORE", "memory");
            inspector.args(["--cli", "--server", "it", "--config"]).arg(&config);
            Run::from(inspector.args(arguments).output().unwrap()).exits(0)
        };
        let listed = inspect(&["--method", "tools/list", "--strict"]);
        assert!(names(&listed.json()["tools"]).contains(&"search_files"));
        assert!(!listed.stderr.to_lowercase().contains("warning: tool"), "{}", listed.stderr);
        let call = ["--method", "tools/call", "--tool-name", "search_files"];
        inspect(&[&call[..], &["--tool-arg", "query=zebra"]].concat()).says("old.txt");
    });
}
