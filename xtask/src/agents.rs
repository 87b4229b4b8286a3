//! Real agents, connecting with what `jipsa connect` writes. None has an account or calls home.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Args;
use jipsa_testkit::{Owned, Run, Sandbox, Served, peers};
use serde_json::{Value, json};

use crate::prepare;
use crate::shell::Executable;

const PACKAGES: [&str; 3] =
    ["@anthropic-ai/claude-code@2.1.358", "@openai/codex@0.177.3", "@google/gemini-cli@0.72.0"];

#[derive(Args)]
pub(crate) struct Agents {
    #[command(flatten)]
    jipsa: Executable,
}

/// One agent: how it is kept quiet, and how it is asked whether it has connected.
struct Agent {
    client: &'static str,
    configure: fn(&Sandbox),
    status: fn(&Sandbox, &Path) -> Result<String>,
    connected: &'static str,
}

const AGENTS: [Agent; 3] = [
    Agent { client: "claude-code", configure: |_| (), status: claude, connected: "Connected" },
    Agent { client: "codex", configure: quiet_codex, status: codex, connected: "search_files" },
    Agent { client: "gemini", configure: quiet_gemini, status: gemini, connected: "- Connected" },
];

impl Agents {
    pub(crate) fn run(self) -> Result<()> {
        prepare::recent_node()?;
        let modules = prepare::node("agents", &PACKAGES)?.join("node_modules");
        let jipsa = self.jipsa.or_build("dev")?;
        for Agent { client, configure, status, connected } in AGENTS {
            for (transport, flags) in [("stdio", &[][..]), ("HTTP", &["--http"])] {
                let user = Sandbox::new(&jipsa);
                let _served = Served::start(&user);
                configure(&user);
                user.run(&[&["connect", client, "--write"], flags].concat()).exits(0);
                let said = status(&user, &modules)?;
                ensure!(said.contains(connected), "{client} over {transport}: {said}");
                println!("{client} connects over {transport}");
            }
        }
        Ok(())
    }
}

fn claude(user: &Sandbox, modules: &Path) -> Result<String> {
    let arch = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
    let mut claude =
        user.program(modules.join(format!("@anthropic-ai/claude-code-linux-{arch}/claude")));
    let quiet =
        ["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER"];
    listing(claude.envs(quiet.map(|name| (name, "1"))))
}

fn quiet_gemini(user: &Sandbox) {
    let settings = json!({"privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false}});
    user.write(".gemini/settings.json", settings.to_string());
    let trusted = json!({user.path("").display().to_string(): "TRUST_FOLDER"});
    user.write(".gemini/trustedFolders.json", trusted.to_string());
}

fn gemini(user: &Sandbox, modules: &Path) -> Result<String> {
    listing(user.program(peers::recent_node()).arg(modules.join(".bin/gemini")))
}

fn listing(agent: &mut Command) -> Result<String> {
    let run = Run::from(agent.args(["mcp", "list"]).output()?);
    Ok(run.stdout + &run.stderr)
}

fn quiet_codex(user: &Sandbox) {
    let settings = "check_for_update_on_startup = false\n\
                    analytics.enabled = false\nfeatures = { plugins = false, apps = false }\n";
    user.write(".codex/config.toml", settings);
}

/// Its `mcp list` never connects, so this asks its app server.
fn codex(user: &Sandbox, modules: &Path) -> Result<String> {
    let mut server = user.program(peers::recent_node());
    server.arg(modules.join(".bin/codex")).arg("app-server").stderr(Stdio::null());
    let mut server = Owned::spawn(server.stdin(Stdio::piped()).stdout(Stdio::piped()));
    let (mut input, output) = server.stdin.take().zip(server.stdout.take()).context("no pipes")?;
    let hello = json!({"clientInfo": {"name": "test", "version": "1"}});
    for message in [
        json!({"id": 1, "method": "initialize", "params": hello}),
        json!({"method": "initialized"}),
        json!({"id": 2, "method": "mcpServerStatus/list", "params": {}}),
    ] {
        writeln!(input, "{message}")?;
    }
    let is_status =
        |line: &String| serde_json::from_str::<Value>(line).is_ok_and(|it| it["id"] == 2);
    let status = BufReader::new(output).lines().map_while(Result::ok).find(is_status);
    // The launcher's own child ends with its input.
    drop(input);
    server.wait()?;
    status.context("Codex gave no status")
}
