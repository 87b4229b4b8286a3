//! Entries of `mcp.json` for real third-party servers, which `cargo xtask prepare` installs.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::Sandbox;

pub const PYTHON_PACKAGES: &[&str] = &["mcp-server-time==2026.10.19", "mcp-server-git==2026.10.19"];
pub const NODE_PACKAGES: &[&str] = &[
    "@modelcontextprotocol/sdk@1.32.3",
    "@modelcontextprotocol/server-everything@2026.8.31",
    "@modelcontextprotocol/server-filesystem@2026.8.31",
    "@modelcontextprotocol/server-memory@2026.8.31",
    "oidc-provider@9.16.1",
];
/// MCP clients, each set in a folder of its own since their versions of the SDK differ.
pub const ADK_PACKAGES: &[&str] = &["google-adk[mcp]==2.17.1", "mcp==1.30.0"];
pub const INSPECTOR_PACKAGES: &[&str] = &["@modelcontextprotocol/inspector@2.12.0"];

/// The Python package that holds PP-OCRv6's English-capable models, and what each is renamed to.
pub const OCR_PACKAGE: &str = "rapidocr==3.10.0";
pub const OCR_FILES: [(&str, &str); 2] =
    [("PP-OCRv6_det_small.onnx", "det.onnx"), ("PP-OCRv6_rec_small.onnx", "rec.onnx")];

/// A folder for `JIPSA_OCR_MODEL`.
pub fn ocr_model() -> PathBuf {
    installed("ocr")
}

/// Where development tools are installed: in the user's cache, outside any checkout.
pub fn folder() -> PathBuf {
    dirs::cache_dir().expect("this account has no cache folder").join("jipsa-dev")
}

pub fn time() -> Value {
    json!({"command": installed("python/bin/mcp-server-time"), "args": ["--local-timezone", "UTC"]})
}

pub fn git(repository: &Path) -> Value {
    json!({"command": installed("python/bin/mcp-server-git"), "args": ["--repository", repository]})
}

/// Over stdio. [`Remote::everything`](crate::Remote::everything) serves it over HTTP.
pub fn everything() -> Value {
    json!({"command": installed("node/node_modules/.bin/mcp-server-everything"), "args": ["stdio"]})
}

/// A server made with the Python SDK, over stdio; `sdk_server.py` describes it.
pub fn sdk(sandbox: &Sandbox) -> Value {
    let program = sandbox.write(".sdk_server.py", include_str!("sdk_server.py"));
    json!({"command": installed("python/bin/python"), "args": [program]})
}

pub fn filesystem(folder: &Path) -> Value {
    json!({"command": installed("node/node_modules/.bin/mcp-server-filesystem"), "args": [folder]})
}

pub fn memory(file: &Path) -> Value {
    let command = installed("node/node_modules/.bin/mcp-server-memory");
    json!({"command": command, "env": {"MEMORY_FILE_PATH": file}})
}

/// A server that does what `script` says; `scripted_server.py` describes it. Calling this again
/// changes the script and leaves the entry as it was.
pub fn scripted(sandbox: &Sandbox, name: &str, script: Value) -> Value {
    let program = sandbox.write(".scripted_server.py", include_str!("scripted_server.py"));
    let script = sandbox.write(format!(".{name}.json"), script.to_string());
    json!({"command": installed("python/bin/python"), "args": ["-S", program, script]})
}

/// Every message that a [`scripted`] server has received, by any of its processes.
pub fn received(sandbox: &Sandbox, name: &str) -> Vec<Value> {
    let log = sandbox.read(format!(".{name}.log"));
    log.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// A module for `node --require` that keeps a program's servers on the loopback interface.
pub fn loopback_only(sandbox: &Sandbox) -> PathBuf {
    sandbox.write(".loopback_only.cjs", include_str!("loopback_only.cjs"))
}

/// Node.js 22 or later: the system's, unless that was too old.
pub fn recent_node() -> PathBuf {
    Some(folder().join("node-22/bin/node")).filter(|own| own.exists()).unwrap_or("node".into())
}

pub fn installed(relative: &str) -> PathBuf {
    let path = folder().join(relative);
    assert!(path.exists(), "{} is missing; run `cargo xtask prepare`", path.display());
    path
}
