//! What the service costs while nothing happens.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use jipsa_testkit::Sandbox;
use serde_json::json;

use super::corpus::Corpus;
use super::figure::{Amount, Figure, Target};
use super::library;
use super::service::Service;
use crate::bench::sets::Set;
use crate::bench::usage::megabytes;

const FILES: usize = 51_830;
const PASSAGES: usize = 500_000;
pub(super) const IDLE: Duration = Duration::from_secs(20);
/// Linux counts in hundredths of a second, so a moment's work may show as one of those.
pub(super) const NO_TIME: Target = Target::Under(0.02);

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let (folder, user) = (Corpus::scifact(10)?.files(), Sandbox::new(jipsa));
    let mut service = Service::start(&user)?;
    service.post("/api/folders", &json!({"path": folder, "words_only": true}))?;
    service.settle()?;
    let listed = user.run(&["folders", "list", "--json"]).exits(0).json()["folders"][0].take();
    ensure!(listed["count"] == FILES && listed["state"] == "ready", "{listed}");
    observe(&format!("{FILES} files, having indexed their words"), service)?;
    observe(&format!("{FILES} files, started anew"), Service::start(&user)?)?;

    let user = library::owner(jipsa, PASSAGES, &[Set::beir("scifact")?, Set::korquad()?])?;
    let files = PASSAGES / library::PASSAGES_PER_FILE;
    observe(&format!("{files} files with vectors, started anew"), Service::start(&user.sandbox)?)
}

fn observe(what: &str, mut service: Service) -> Result<()> {
    let used = service.cpu_seconds_in(IDLE);
    let memory = megabytes(service.process(), "VmRSS");
    // A dead service would cost least of all.
    ensure!(!service.hits("/api/find", json!({}))?.is_empty(), "it has no files");
    let work = |cost| format!("Idle, watching {what}: {cost}");
    Figure::new(work("memory"), Amount(memory, " MB")).judge(Target::Under(60.0));
    Figure::new(work("processor time in 20 s"), Amount(used, " s")).judge(NO_TIME);
    Ok(())
}
