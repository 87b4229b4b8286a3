//! Processor time and memory, as Linux reports them.

use std::fs;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

const TICKS_PER_SECOND: f64 = 100.0;
/// Places in `/proc/ID/stat`, counted from after the program's name.
const PARENT: usize = 1;
const USER_TIME: usize = 11;
const CHILDREN_USER_TIME: usize = 13;
const CHILDREN_SYSTEM_TIME: usize = 14;

/// What the processes that ended during some work have cost, their own workers included.
pub(super) struct Cost {
    pub(super) clock: Duration,
    pub(super) cpu_seconds: f64,
}

pub(super) fn measure<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, Cost)> {
    let ticks = || {
        let time = |place| stat(std::process::id(), place).context("this needs Linux's /proc");
        anyhow::Ok(time(CHILDREN_USER_TIME)? + time(CHILDREN_SYSTEM_TIME)?)
    };
    let (before, started) = (ticks()?, Instant::now());
    let outcome = work()?;
    let clock = started.elapsed();
    Ok((outcome, Cost { clock, cpu_seconds: f64::from(ticks()? - before) / TICKS_PER_SECOND }))
}

/// What a running process and its workers, running or ended, have used.
pub(super) fn cpu_seconds(process: u32) -> f64 {
    let family = children(process).into_iter().chain([process]);
    let times = |member| (USER_TIME..=CHILDREN_SYSTEM_TIME).filter_map(move |at| stat(member, at));
    let ticks = family.flat_map(times);
    f64::from(ticks.sum::<u32>()) / TICKS_PER_SECOND
}

/// The megabytes that a running process has written to files.
pub(super) fn megabytes_written(process: u32) -> Option<f64> {
    let counts = fs::read_to_string(format!("/proc/{process}/io")).ok()?;
    let bytes = counts.lines().find_map(|line| line.strip_prefix("wchar: "))?;
    Some(bytes.parse::<f64>().ok()? * 1e-6)
}

pub(crate) fn children(parent: u32) -> Vec<u32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    processes.filter(|&process| stat(process, PARENT) == Some(parent)).collect()
}

/// One `field` of the status of a process and of its children, summed, in megabytes.
pub(super) fn megabytes(process: u32, field: &str) -> f64 {
    children(process).into_iter().chain([process]).filter_map(|it| own_megabytes(it, field)).sum()
}

pub(crate) fn own_megabytes(process: u32, field: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.split_once(&format!("{field}:"))?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024e-6)
}

fn stat(process: u32, place: usize) -> Option<u32> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    stat.rsplit_once(')')?.1.split_whitespace().nth(place)?.parse().ok()
}
