//! Benchmarks of the release build. `docs/performance.md` holds their figures.

mod turn;

use anyhow::Result;
use clap::{Args, Subcommand};

use crate::prepare;
use crate::shell::build_jipsa;

#[derive(Args)]
pub(crate) struct Bench {
    #[command(subcommand)]
    suite: Suite,
}

#[derive(Subcommand)]
enum Suite {
    /// One turn in a fresh process, by rule and by model.
    Turn,
}

impl Bench {
    pub(crate) fn run(self) -> Result<()> {
        prepare::tests()?;
        let jipsa = build_jipsa("release")?;
        match self.suite {
            Suite::Turn => turn::run(&jipsa),
        }
    }
}
