use std::fs::File;
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use jipsa_extract::{Extractor, Limits, Skip};
use jipsa_platform::memory;
use tempfile::{NamedTempFile, TempPath};

use crate::support::{extractor, fixture, worker_args};

/// More than a worker needs for a small file, and far less than [`huge_file`] takes.
const MEMORY: u64 = 96 << 20;

fn huge_file() -> TempPath {
    let path = NamedTempFile::with_suffix(".pdf").unwrap().into_temp_path();
    File::create(&path).unwrap().set_len(4 * MEMORY).unwrap();
    path
}

#[track_caller]
fn assert_works(extractor: &mut Extractor) {
    assert!(extractor.extract(&fixture("report.odt")).unwrap().text().contains("승인 절차"));
}

#[test]
fn one_worker_starts_when_needed_and_serves_until_it_rests() {
    let mut extractor = extractor(Limits::default());
    extractor.extract(&fixture("generate.py")).unwrap();
    assert_eq!(extractor.worker_id(), None);

    assert_works(&mut extractor);
    let first = extractor.worker_id().unwrap();
    extractor.extract(&fixture("locked.pdf")).unwrap_err();
    assert_works(&mut extractor);
    assert_eq!(extractor.worker_id(), Some(first));

    extractor.rest();
    assert_eq!(extractor.worker_id(), None);
    assert_works(&mut extractor);
}

#[test]
fn too_much_memory_costs_only_that_file() {
    let mut extractor = extractor(Limits { memory: MEMORY, ..Limits::default() });
    let skip = extractor.extract(&huge_file()).unwrap_err();
    assert_eq!(skip, Skip::TooLarge("the memory to read it exceeds 96 MiB".into()));
    assert_works(&mut extractor);
}

#[test]
fn a_worker_that_runs_out_of_time_is_ended() {
    let mut extractor = extractor(Limits { time: Duration::ZERO, ..Limits::default() });
    let skip = extractor.extract(&huge_file()).unwrap_err();
    assert!(skip.code() == "too_large" && skip.detail().contains("time"), "{skip}");
    assert_eq!(extractor.worker_id(), None);
}

#[test]
#[ignore = "a worker that dies while reading a huge file"]
fn fragile_worker() {
    thread::spawn(|| {
        while memory::resident().unwrap() < MEMORY {
            thread::sleep(Duration::from_millis(1));
        }
        process::exit(3);
    });
    jipsa_extract::serve().unwrap();
}

#[test]
fn a_crash_costs_only_that_file() {
    let args = worker_args("isolation::fragile_worker");
    let mut extractor = Extractor::new(env::current_exe().unwrap(), args, Limits::default());
    let skip = extractor.extract(&huge_file()).unwrap_err();
    assert!(matches!(&skip, Skip::Unreadable(detail) if detail.contains("crashed")), "{skip}");
    assert_works(&mut extractor);
}

#[test]
#[cfg(unix)]
fn a_worker_killed_while_idle_costs_nothing() {
    let mut extractor = extractor(Limits::default());
    assert_works(&mut extractor);
    let kill = format!("kill -9 {}", extractor.worker_id().unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_works(&mut extractor);
}

#[test]
fn a_worker_ends_when_its_input_closes() {
    let mut worker = Command::new(env::current_exe().unwrap());
    let output = worker.args(worker_args("worker")).stdin(Stdio::piped()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"));
}

#[test]
fn a_missing_file_or_worker_is_worth_another_try() {
    let skip = extractor(Limits::default()).extract(&fixture("missing.pdf")).unwrap_err();
    assert!(matches!(skip, Skip::Unavailable(_)), "{skip}");

    let mut extractor = Extractor::new(fixture("missing"), Vec::new(), Limits::default());
    let skip = extractor.extract(&fixture("report.pdf")).unwrap_err();
    assert!(matches!(skip, Skip::Unavailable(_)), "{skip}");
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_not_opened() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe.txt");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let skip = extractor(Limits::default()).extract(&pipe).unwrap_err();
    assert_eq!(skip.detail(), "not a regular file");
}
