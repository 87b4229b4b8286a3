//! Benchmarks of the release build. `docs/performance.md` and `docs/search-quality.md` hold their
//! figures.

mod files;
mod mcp;
mod sets;
mod targets;
mod times;
mod tools;
mod turn;
pub(crate) mod usage;
mod user;

use anyhow::Result;
use clap::{Args, Subcommand};

use crate::prepare;
use crate::shell::Executable;

#[derive(Args)]
pub(crate) struct Bench {
    #[command(subcommand)]
    suite: Option<Suite>,
    #[command(flatten)]
    jipsa: Executable,
    /// Set by the run that has installed the peers and cut this one off from the network.
    #[arg(long, global = true, hide = true)]
    isolated: bool,
}

#[derive(Subcommand)]
enum Suite {
    #[command(flatten)]
    Target(targets::Row),
    /// One turn in a fresh process, by rule and by model.
    Turn,
    /// The start of `jipsa mcp`.
    Mcp,
    #[command(flatten)]
    Files(files::Suite),
    /// How often the needed tool is offered, out of 500.
    Tools(tools::Tools),
}

impl Bench {
    pub(crate) fn run(self) -> Result<()> {
        let jipsa = self.jipsa.or_build("release")?;
        let measure = if self.isolated { targets::measure } else { targets::prepare_and_isolate };
        let Some(suite) = self.suite else { return measure(&targets::ROWS, &jipsa) };
        match suite {
            Suite::Target(row) => measure(&[row], &jipsa),
            Suite::Turn => prepare::tests().and_then(|()| turn::run(&jipsa)),
            Suite::Mcp => mcp::run(&jipsa),
            Suite::Files(suite) => suite.run(&jipsa),
            Suite::Tools(tools) => prepare::tests().and_then(|()| tools.run(&jipsa)),
        }
    }
}
