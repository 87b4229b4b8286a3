//! What growing and huge files cost.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use jipsa_testkit::{Owned, Sandbox, eventually};
use serde_json::json;

use crate::bench::times::Times;
use crate::bench::usage::{cpu_seconds, megabytes_written};
use crate::bench::user::{Searcher, User};

const MEGABYTES: [usize; 2] = [5, 50];
const SECOND: Duration = Duration::from_secs(1);
/// How many lines the log gains, one a second, and how many pages and searches are timed.
const ROUNDS: usize = 20;

pub(super) fn run(jipsa: &Path) -> Result<()> {
    println!(
        "| A log that gains a line a second | Of a core | Written in {ROUNDS} s | A new line | A new note |"
    );
    println!("|---|---|---|---|---|");
    MEGABYTES.into_iter().try_for_each(|size| growing_log(jipsa, size))?;
    println!("\n| An export | A page, in a fresh process |\n|---|---|");
    MEGABYTES.into_iter().try_for_each(|size| pages(jipsa, size))?;
    search_beside_exports(jipsa)
}

fn growing_log(jipsa: &Path, megabytes: usize) -> Result<()> {
    let user = with_files(jipsa, [("app.log".into(), lines(megabytes, log_line))])?;
    let mut log = OpenOptions::new().append(true).open(user.sandbox.path("files/app.log"))?;
    let chat = Owned::spawn(user.sandbox.command(&["chat"]).stdin(Stdio::piped()));
    thread::sleep(3 * SECOND);

    let written = || megabytes_written(chat.id()).context("this needs Linux's /proc");
    let before = (cpu_seconds(chat.id()), written()?);
    for number in 0..ROUNDS {
        log.write_all(log_line(number).as_bytes())?;
        thread::sleep(SECOND);
    }
    let share = (cpu_seconds(chat.id()) - before.0) / ROUNDS as f64 * 100.0;
    let written = written()? - before.1;

    let mut searcher = user.searcher(&[])?;
    log.write_all(b"aardwolf\n")?;
    let line = time_to_find(&mut searcher, "aardwolf");
    log.write_all(log_line(0).as_bytes())?;
    thread::sleep(SECOND / 5);
    user.sandbox.write("files/note.txt", "pangolin");
    let note = time_to_find(&mut searcher, "pangolin");
    println!("| {megabytes} MB | {share:.1}% | {written:.1} MB | {line:.0?} | {note:.0?} |");
    Ok(())
}

fn pages(jipsa: &Path, megabytes: usize) -> Result<()> {
    let user = with_files(jipsa, [("export.csv".into(), export(megabytes))])?;
    let path = user.sandbox.path("files/export.csv");
    let size = fs::metadata(&path)?.len() as usize;
    let times = Times::of(0..ROUNDS, |round| {
        let page = json!({"path": path, "cursor": (size / ROUNDS * round).to_string()});
        Ok(user.sandbox.run(&["call", "read_file", &page.to_string()]).exits(0))
    })?;
    println!("| {megabytes} MB | {:.0?} |", times.median());
    Ok(())
}

fn search_beside_exports(jipsa: &Path) -> Result<()> {
    println!("\n| Exports of 12 MB | A warm search |\n|---|---|");
    for count in [0, 4] {
        let note = ("note.txt".into(), "서울 식당 payment 환불 문의".into());
        let exports = (0..count).map(|number| (format!("{number}.csv"), export(12)));
        let user = with_files(jipsa, exports.chain([note]))?;
        let mut searcher = user.searcher(&[])?;
        let times = Times::of(0..ROUNDS, |_| searcher.ask("서울 식당 payment 환불"))?;
        println!("| {count} | {:.1?} |", times.median());
    }
    Ok(())
}

/// Someone with no model, who has indexed these files.
fn with_files(jipsa: &Path, files: impl IntoIterator<Item = (String, String)>) -> Result<User> {
    let mut sandbox = Sandbox::new(jipsa);
    sandbox.set("JIPSA_EMBEDDING_MODEL", "none");
    let user = User { home: sandbox.path(".jipsa"), sandbox };
    for (name, text) in files {
        user.sandbox.write(format!("files/{name}"), text);
    }
    user.index(&user.sandbox.path("files"), &["--words-only"])?;
    Ok(user)
}

fn time_to_find(searcher: &mut Searcher, word: &str) -> Duration {
    let started = Instant::now();
    eventually(word, || searcher.ask(word).is_ok_and(|answer| answer["hits"][0].is_object()));
    started.elapsed()
}

fn lines(megabytes: usize, line: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for number in 0.. {
        if text.len() >= megabytes * 1_000_000 {
            break;
        }
        text += &line(number);
    }
    text
}

fn log_line(n: usize) -> String {
    let (minute, second, time) = (n / 60 % 60, n % 60, n * 7919 % 900);
    format!("2026-03-09 10:{minute:02}:{second:02} INFO request {n} was served in {time} ms\n")
}

fn export(megabytes: usize) -> String {
    let row = |n: usize| {
        let (city, shop) =
            (["서울", "부산", "대전"][n % 3], ["식당", "서점", "약국", "카페"][n % 4]);
        format!("{n},2026-03-{:02},{city} {shop},payment,{}\n", 1 + n % 28, n * 7919 % 90_000)
    };
    format!("id,date,shop,kind,amount\n{}", lines(megabytes, row))
}
