//! An archive unpacked into a watched folder, and then put in order. The service's index must come
//! to equal one that is made afresh.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use jipsa_testkit::{Sandbox, eventually};
use minreq::Method;
use serde_json::{Value, json};

use super::service::{Service, api_token};
use super::words;
use crate::shell::output;

const FILES: usize = 10_000;
/// Each file has one of these words, so that searching for them all lists every file.
const TOPICS: usize = 200;
const PATIENCE: Duration = Duration::from_secs(600);

pub(super) fn run(jipsa: &Path) -> Result<()> {
    println!("| Watches | Files | Equal to a fresh index after |\n|---|---|---|");
    trial(jipsa, "Enough", None)?;
    trial(jipsa, "20, for 550 folders", Some("max_inotify_watches=20"))?;
    trial(jipsa, "None", Some("max_inotify_instances=0"))
}

fn trial(jipsa: &Path, label: &str, limit: Option<&str>) -> Result<()> {
    let user = Sandbox::new(jipsa);
    for number in 0..FILES {
        let text = format!("topic{} {}", number % TOPICS, "보고서 notes ".repeat(number % 7));
        user.write(format!("packed/{}/{}/문서 {number}.txt", number % 50, number % 500), text);
    }
    user.write("Watched/first.txt", "topic0");
    user.run(&words("index Watched --words-only")).exits(0);
    output(user.program("tar").args(words("-cf packed.tar -C packed .")))?;

    let mut watcher = limit.map_or_else(|| user.command(&[]), |it| limited(&user, jipsa, it));
    watcher.stderr(fs::File::create(user.path(".said"))?);
    let service = Service::start(watcher, &api_token(&user))?;
    // Otherwise the service's first survey might do the watcher's work.
    for word in ["awake", "watching"] {
        user.write("Watched/first.txt", word);
        eventually(word, || search(&service, word).is_ok_and(|hits| !hits.is_empty()));
    }
    output(user.program("tar").args(words("-xf packed.tar -C Watched")))?;
    fs::rename(user.path("Watched/1"), user.path("Watched/2/moved"))?;
    fs::remove_dir_all(user.path("Watched/3"))?;
    user.write("Watched/4/4/문서 4.txt", "topic5, rewritten");

    let started = Instant::now();
    let count = FILES - FILES / 50;
    while service.get("/folders")?["folders"][0]["with_text"] != count + 1 {
        ensure!(started.elapsed() < PATIENCE, "{label}: {}", service.get("/folders")?);
        sleep(Duration::from_millis(250));
    }
    let mut time = started.elapsed();
    let fresh = fresh(user.path("Watched").as_path(), jipsa)?;
    ensure!(fresh.len() == count, "a fresh index has {} files", fresh.len());
    while everything(&service)? != fresh {
        time = started.elapsed();
        ensure!(time < PATIENCE, "{label}: the index differs from a fresh one");
    }
    let has_noticed = user.read(".said").contains("looking now and then");
    ensure!(has_noticed == limit.is_some(), "{label}: {}", user.read(".said"));
    println!("| {label} | {count} | {time:.0?} |");
    Ok(())
}

/// Jipsa in a user namespace of its own, to which alone the limit applies.
fn limited(user: &Sandbox, jipsa: &Path, limit: &str) -> Command {
    let (name, value) = limit.split_once('=').unwrap_or_default();
    let script = format!(r#"echo {value} > /proc/sys/user/{name} && exec "$0" "$@""#);
    let mut unshare = user.program("unshare");
    unshare.args(["--user", "--map-root-user", "sh", "-c", &script]).arg(jipsa);
    unshare
}

fn fresh(folder: &Path, jipsa: &Path) -> Result<Vec<String>> {
    let user = Sandbox::new(jipsa);
    output(user.command(&["index", "--words-only"]).arg(folder))?;
    everything(&Service::start(user.command(&[]), &api_token(&user))?)
}

/// Each file's hit, with its path, date, text and score.
fn everything(service: &Service) -> Result<Vec<String>> {
    let mut all = Vec::new();
    for topic in 0..TOPICS {
        all.extend(search(service, &format!("topic{topic}"))?.iter().map(Value::to_string));
    }
    all.sort();
    Ok(all)
}

fn search(service: &Service, query: &str) -> Result<Vec<Value>> {
    let mut found =
        service.send(Method::Post, "/search", &json!({"query": query, "limit": 100}))?;
    Ok(serde_json::from_value(found["hits"].take())?)
}
