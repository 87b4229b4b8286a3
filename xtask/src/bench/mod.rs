//! Benchmarks of the release build. `docs/performance.md` and `docs/search-quality.md` hold their
//! figures.

mod files;
mod service;
mod tools;
mod turn;
pub(crate) mod usage;

use anyhow::Result;
use clap::{Args, Subcommand};

use crate::prepare;
use crate::shell::Executable;

#[derive(Args)]
pub(crate) struct Bench {
    #[command(subcommand)]
    suite: Suite,
    #[command(flatten)]
    jipsa: Executable,
}

#[derive(Subcommand)]
enum Suite {
    /// One turn in a fresh process, by rule and by model.
    Turn,
    /// The start of `jipsa mcp`, and the idle service.
    Service,
    #[command(flatten)]
    Files(files::Suite),
    /// How often the needed tool is offered, out of 500.
    Tools(tools::Tools),
}

impl Bench {
    pub(crate) fn run(self) -> Result<()> {
        let jipsa = self.jipsa.or_build("release")?;
        match self.suite {
            Suite::Turn => prepare::tests().and_then(|()| turn::run(&jipsa)),
            Suite::Service => service::run(&jipsa),
            Suite::Files(suite) => suite.run(&jipsa),
            Suite::Tools(tools) => prepare::tests().and_then(|()| tools.run(&jipsa)),
        }
    }
}
