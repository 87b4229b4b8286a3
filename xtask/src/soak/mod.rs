//! Long trials, each of which fails if Jipsa breaks a promise. They need Linux.
//! `docs/performance.md` holds their figures.

mod damage;
mod flood;
mod fuzz;
mod home;
mod interruptions;
mod limits;
mod service;
mod turns;
mod writes;

use std::path::Path;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::prepare;
use crate::shell::Executable;

#[derive(Args)]
pub(crate) struct Soak {
    /// All of them, if none is named.
    suites: Vec<Suite>,
    /// How long each parser is fuzzed for.
    #[arg(long, default_value_t = 120)]
    seconds: u32,
    #[command(flatten)]
    jipsa: Executable,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// 10,000 turns, with servers and a model that fail at random.
    Turns,
    /// `kill -9` at each step of every kind of write.
    Kills,
    /// A disk that fills up at each page of every kind of write.
    FullDisk,
    /// A damaged index, a damaged database, and a newer Jipsa's home.
    Damage,
    /// 10,000 files unpacked into a watched folder, with and without enough watches.
    Flood,
    /// Input on both sides of each limit, under a memory cap.
    Limits,
    /// libFuzzer on plans, rules, variables, imported configs and captions.
    Fuzz,
}

impl Soak {
    pub(crate) fn run(self) -> Result<()> {
        prepare::tests()?;
        prepare::packages(&[("strace", "strace")])?;
        let with_jipsa = |run: fn(&Path) -> Result<()>| run(&self.jipsa.or_build("release")?);
        let suites = if self.suites.is_empty() { Suite::value_variants() } else { &self.suites };
        suites.iter().try_for_each(|suite| match suite {
            Suite::Turns => with_jipsa(turns::run),
            Suite::Kills => with_jipsa(interruptions::kills),
            Suite::FullDisk => with_jipsa(interruptions::full_disk),
            Suite::Damage => with_jipsa(damage::run),
            Suite::Flood => with_jipsa(flood::run),
            Suite::Limits => with_jipsa(limits::run),
            Suite::Fuzz => fuzz::run(self.seconds),
        })
    }
}

/// The words of a command line, none of which holds a space.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}
