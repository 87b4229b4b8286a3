//! Development tasks: `cargo xtask --help`.

#![allow(clippy::print_stdout, clippy::print_stderr)]

mod agents;
mod app;
mod bench;
mod conformance;
mod cross;
mod eval;
mod installed;
mod lint;
mod llama;
mod package;
mod page;
mod prepare;
mod shell;
mod soak;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::shell::{Executable, cargo, run};

/// Development tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Install what the tests lack, and run them.
    Test {
        /// Run only the Rust tests whose names hold this.
        filter: Option<String>,
    },
    /// Test the page alone, in Chromium.
    Page(page::Page),
    /// Install what the tests lack.
    Prepare,
    /// Check formatting, lints, types and licences.
    Lint,
    /// Format the Rust code.
    Format,
    /// Make this system's installer and an archive of the command, in target/package.
    Package,
    /// Use an installed `jipsa` as a new user.
    Installed { jipsa: PathBuf },
    /// Use the desktop app on a headless desktop, and take screenshots.
    App(app::App),
    /// Measure the release build. With no suite named, every target is measured beside its peer.
    Bench(bench::Bench),
    /// Try to break the release build.
    Soak(soak::Soak),
    /// Judge a model by the calls that it plans for everyday tasks.
    Eval(eval::Eval),
    /// Have Claude Code, Codex and Gemini CLI connect with what `jipsa connect` writes.
    Agents(agents::Agents),
    /// Run MCP's conformance suite against the hub and the service.
    Conformance(conformance::Conformance),
    /// Build jipsa.exe, and run the tests of what is specific to Windows under Wine.
    Wine(cross::wine::Wine),
    /// Run a turn against a real llama-server. Downloads 1.2 GB the first time.
    Llama(Executable),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Test { filter } => test(filter.as_deref()),
        Task::Page(page) => page.run(),
        Task::Prepare => prepare::tests(),
        Task::Lint => lint::all(),
        Task::Format => lint::format(&[]),
        Task::Package => package::all(),
        Task::Installed { jipsa } => installed::check(&jipsa),
        Task::App(app) => app.run(),
        Task::Bench(bench) => bench.run(),
        Task::Soak(soak) => soak.run(),
        Task::Eval(eval) => eval.run(),
        Task::Agents(agents) => agents.run(),
        Task::Conformance(conformance) => conformance.run(),
        Task::Wine(wine) => wine.run(),
        Task::Llama(jipsa) => llama::run_test(&jipsa),
    }
}

fn test(filter: Option<&str>) -> Result<()> {
    // Installing mostly waits for downloads, so the build goes on beside it.
    let mut build = cargo().args(["test", "--locked", "--no-run"]).spawn()?;
    let prepared = prepare::tests();
    ensure!(build.wait()?.success(), "the tests could not be built");
    prepared?;
    run(cargo().args(["test", "--locked", "--no-fail-fast"]).args(filter))?;
    if filter.is_none() { page::Page::default().run() } else { Ok(()) }
}
