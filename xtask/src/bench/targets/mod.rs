//! The speed targets, each beside its peer, in a network that has only loopback.

mod corpus;
mod embedding;
mod figure;
mod hybrid;
mod idle;
mod library;
mod names;
mod reminders;
mod service;
mod turns;
mod words;

use std::env;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::Subcommand;

use super::user::User;
use crate::prepare;
use crate::shell::command;

pub(super) const ROWS: [Row; 9] = {
    use Row::*;
    [Fresh, Resident, Words, Embedding, Names, Hybrid, Start, Idle, Reminders]
};

#[derive(Clone, Copy, Subcommand)]
pub(super) enum Row {
    /// One model-planned command in a fresh process, beside goose.
    Fresh,
    /// The same on the running service, beside AutoGen.
    Resident,
    /// Making 5,183 and 51,830 files searchable by word, beside Recoll.
    Words,
    /// Embedding on one core and on two, beside onnxruntime.
    Embedding,
    /// Name search over 500,000 files, beside plocate.
    Names,
    /// Warm search over 100,000 and 1,000,000 passages.
    Hybrid,
    /// `jipsa search` in a fresh process, over the same.
    Start,
    /// The idle service, watching some 50,000 files.
    Idle,
    /// The idle service with 10,000 reminders, and how late one rings.
    Reminders,
}

/// Downloads what the rows need, then runs this very task again where no peer can call home.
pub(super) fn prepare_and_isolate(rows: &[Row], jipsa: &Path) -> Result<()> {
    prepare::packages(&[("iproute2", "ip"), ("util-linux", "unshare")])?;
    rows.iter().try_for_each(|row| row.prepare(jipsa))?;
    let mut again = command("unshare");
    again.args(["--net", "--map-root-user", "sh", "-c", r#"ip link set lo up && exec "$0" "$@""#]);
    again.arg(env::current_exe()?).args(env::args_os().skip(1));
    let status = again.arg("--isolated").arg("--jipsa").arg(jipsa).status()?;
    ensure!(status.success(), "the benchmark failed ({status})");
    Ok(())
}

pub(super) fn measure(rows: &[Row], jipsa: &Path) -> Result<()> {
    figure::print_heading();
    rows.iter().try_for_each(|row| match row {
        Row::Fresh => turns::fresh(jipsa),
        Row::Resident => turns::resident(jipsa),
        Row::Words => words::run(jipsa),
        Row::Embedding => embedding::run(jipsa),
        Row::Names => names::run(jipsa),
        Row::Hybrid => hybrid::warm(jipsa),
        Row::Start => hybrid::fresh(jipsa),
        Row::Idle => idle::run(jipsa),
        Row::Reminders => reminders::run(jipsa),
    })
}

impl Row {
    fn prepare(self, jipsa: &Path) -> Result<()> {
        let model = || User::new(jipsa).fetch_model();
        match self {
            Self::Fresh => turns::python().and_then(|_| turns::goose()).map(drop),
            Self::Resident => turns::python().and_then(|_| turns::autogen()).map(drop),
            Self::Words => prepare::packages(&[("recollcmd", "recollindex")]),
            Self::Embedding => embedding::onnxruntime().and_then(|_| model()),
            Self::Names => prepare::packages(&[("plocate", "plocate")]),
            Self::Hybrid | Self::Start | Self::Idle => model(),
            Self::Reminders => Ok(()),
        }
    }
}
