//! The client scenarios of MCP's official conformance suite, through the hub.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use jipsa_testkit::{Sandbox, peers};

use crate::prepare;
use crate::shell::{build, command, output, run};

const SUITE: &str = "@modelcontextprotocol/conformance@0.2.0-alpha.12";
const REVISIONS: [&str; 2] = ["2025-11-25", "2026-07-28"];

#[derive(Args)]
pub(crate) struct Conformance {
    /// Run only the scenarios that this revision requires.
    #[arg(long, value_parser = REVISIONS)]
    revision: Option<String>,
    /// Keep each scenario's checks and output in this folder.
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
}

impl Conformance {
    pub(crate) fn run(self) -> Result<()> {
        let driver = build(&["--workspace", "--example", "conformance"])?;
        let suite = prepare::node("conformance", &[SUITE])?.join("node_modules/.bin/conformance");
        let node = recent_node()?;
        let user = Sandbox::new(&driver);

        let mut failed = Vec::new();
        for revision in REVISIONS {
            if self.revision.as_ref().is_some_and(|only| only != revision) {
                continue;
            }
            let mut scenarios = user.program(&node);
            scenarios.arg("--require").arg(peers::loopback_only(&user)).arg(&suite);
            // It starts all scenarios at once, which takes a small machine a while.
            scenarios.args(["client", "--timeout", "120000", "--requirements", revision]);
            scenarios.arg("--command").arg(&driver);
            if let Some(folder) = &self.keep {
                scenarios.arg("--output-dir").arg(std::path::absolute(folder)?.join(revision));
            }
            failed.extend(run(&mut scenarios).is_err().then_some(revision));
        }
        ensure!(failed.is_empty(), "required scenarios failed for {}", failed.join(" and "));
        Ok(())
    }
}

/// The suite needs Node.js 22.
fn recent_node() -> Result<PathBuf> {
    let version = output(command("node").args(["-p", "parseInt(process.versions.node)"]));
    match version.ok().and_then(|major| major.trim().parse::<u32>().ok()) {
        Some(22..) => Ok("node".into()),
        _ => Ok(prepare::conda("node-22", &["nodejs=22"])?.join("node")),
    }
}
