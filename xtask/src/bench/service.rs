use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use jipsa_testkit::{Sandbox, Served, StdioClient};
use serde_json::json;

use super::usage::{cpu_seconds, megabytes};

const RUNS: usize = 50;
const FILES: usize = 5_000;
const SETTLING: Duration = Duration::from_secs(5);
const IDLE: Duration = Duration::from_secs(30);

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let user = Sandbox::new(jipsa);
    for number in 0..FILES {
        user.write(format!("Documents/{}/{number}.txt", number / 50), format!("Note {number}"));
    }
    user.run(&["index", "Documents", "--words-only"]).exits(0);

    let mut times = Vec::new();
    for _ in 0..RUNS {
        let started = Instant::now();
        let mut client = StdioClient::start(&user, &[]);
        let listed = client.request("tools/list", json!({}));
        times.push(started.elapsed());
        ensure!(listed["result"]["tools"].is_array(), "{listed}");
    }
    times.sort();
    let (median, p95) = (times[RUNS / 2], times[RUNS * 95 / 100]);
    println!("`jipsa mcp`, from its start to the tool list: median {median:.1?}, p95 {p95:.1?}");

    let served = Served::start(&user);
    let process = served.process.id();
    sleep(SETTLING);
    let before = cpu_seconds(process);
    sleep(IDLE);
    let (memory, used) = (megabytes(process, "VmRSS"), cpu_seconds(process) - before);
    println!("Idle, watching {FILES} files: {memory:.0} MB, {used:.2} CPU-seconds in {IDLE:?}");
    Ok(())
}
