//! MCP's official conformance suite: its client scenarios through the hub, and its server
//! scenarios against the service.

use std::io::{BufRead, BufReader};
use std::path::{self, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Args;
use jipsa_testkit::{Owned, Sandbox, Served, peers};

use crate::prepare;
use crate::shell::{Executable, build, run, workspace};

const SUITE: &str = "@modelcontextprotocol/conformance@0.2.0-alpha.12";
const REVISIONS: [&str; 2] = ["2025-11-25", "2026-07-28"];
/// The others need prompts, resources or the suite's own fixture tools.
const SERVER_SCENARIOS: [&str; 9] = [
    "server-initialize",
    "ping",
    "tools-list",
    "server-sse-multiple-streams",
    "server-session-lifecycle",
    "http-header-validation",
    "server-stateless",
    "caching",
    "dns-rebinding-protection",
];

#[derive(Args)]
pub(crate) struct Conformance {
    /// Test only this side of Jipsa.
    #[arg(value_parser = ["client", "server"])]
    side: Option<String>,
    /// Keep each scenario's checks and output in this folder.
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    jipsa: Executable,
}

impl Conformance {
    pub(crate) fn run(self) -> Result<()> {
        prepare::recent_node()?;
        prepare::node("conformance", &[SUITE])?;
        let wants = |side: &str| self.side.as_ref().is_none_or(|only| only == side);
        let mut failed = Vec::new();
        if wants("client") {
            failed.extend(self.client()?);
        }
        if wants("server") {
            failed.extend(self.server()?);
        }
        ensure!(failed.is_empty(), "these failed: {}", failed.join(", "));
        Ok(())
    }

    /// Returns the revisions whose required scenarios failed.
    fn client(&self) -> Result<Vec<&'static str>> {
        let driver = build(&["--example", "conformance"])?;
        let user = Sandbox::new(&driver);
        let mut failed = Vec::new();
        for revision in REVISIONS {
            let mut scenarios = self.suite(&user, "client", revision)?;
            // It starts all scenarios at once, which takes a small machine a while.
            scenarios.args(["--timeout", "120000", "--requirements", revision]);
            failed
                .extend(run(scenarios.arg("--command").arg(&driver)).is_err().then_some(revision));
        }
        Ok(failed)
    }

    /// Returns the scenarios that failed.
    fn server(&self) -> Result<Vec<&'static str>> {
        let user = Sandbox::new(self.jipsa.or_build("dev")?);
        let served = Served::start(&user);
        let here = workspace().join("xtask/src/conformance");

        let mut proxy = user.program(peers::recent_node());
        proxy.arg(here.join("proxy.cjs")).arg(&served.url).env("TOKEN", &served.mcp_token);
        let mut proxy = Owned::spawn(proxy.stdout(Stdio::piped()));
        let said = proxy.stdout.take().and_then(|output| BufReader::new(output).lines().next());
        let url = said.context("the proxy did not start")?? + "/mcp";

        let mut failed = Vec::new();
        for scenario in SERVER_SCENARIOS {
            let mut suite = self.suite(&user, "server", scenario)?;
            suite.args(["--url", &url, "--scenario", scenario]);
            suite.arg("--expected-failures").arg(here.join("expected-failures.yaml"));
            failed.extend(run(&mut suite).is_err().then_some(scenario));
        }
        Ok(failed)
    }

    fn suite(&self, user: &Sandbox, side: &str, label: &str) -> Result<Command> {
        let mut suite = user.program(peers::recent_node());
        suite.arg("--require").arg(peers::loopback_only(user));
        suite.arg(peers::installed("conformance/node_modules/.bin/conformance")).arg(side);
        if let Some(folder) = &self.keep {
            suite.arg("--output-dir").arg(path::absolute(folder)?.join(label));
        }
        Ok(suite)
    }
}
