//! The page's own tests, lints and benchmark, which are Node's to run.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use clap::Args;
use jipsa_testkit::peers;
use serde_json::json;

use crate::prepare;
use crate::shell::{Executable, command, run, workspace};

/// A test keeps it equal to what the service serves.
const SCHEMA: &str = "crates/jipsa/tests/it/service/snapshots/it__service__surface__the_api.snap";

#[derive(Args, Default)]
pub(crate) struct Page {
    #[command(flatten)]
    jipsa: Executable,
    /// Measure a conversation of 1,000 turns, in place of testing.
    #[arg(long)]
    bench: bool,
    /// Run only the tests whose names hold this.
    filter: Option<String>,
}

impl Page {
    pub(crate) fn run(self) -> Result<()> {
        prepare::tests()?;
        install()?;
        let servers = json!({"time": peers::time(), "everything": peers::everything()});
        let mut tests = npm("test");
        tests.env("JIPSA", self.jipsa.or_tested()?).env("JIPSA_PEERS", servers.to_string());
        tests.envs(self.bench.then_some(("BENCH", "1")));
        run(tests.args(self.filter.map(|filter| format!("--grep={filter}"))))
    }
}

/// Generates the types of the API and the texts, which are not in git, and checks the page by them.
pub(crate) fn lint() -> Result<()> {
    install()?;
    let snapshot = fs::read_to_string(workspace().join(SCHEMA))?;
    let (_, schema) = snapshot.split_once("\n---\n").context("the snapshot has no header")?;
    fs::write(workspace().join("ui/node_modules/openapi.json"), schema)?;
    run(&mut npm("types"))?;
    run(&mut npm("lint"))
}

fn install() -> Result<()> {
    let ui = workspace().join("ui");
    let (wanted, receipt) = (fs::read(ui.join("package-lock.json"))?, ui.join("node_modules/lock"));
    if !fs::read(&receipt).is_ok_and(|installed| installed == wanted) {
        run(command("npm")
            .args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"])
            .current_dir(ui))?;
        fs::write(receipt, wanted)?;
    }
    Ok(())
}

fn npm(script: &str) -> Command {
    let mut npm = command("npm");
    npm.args(["run", "--silent", script, "--"]).current_dir(workspace().join("ui"));
    npm
}
