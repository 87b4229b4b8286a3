use std::path::Path;

use anyhow::{Result, ensure};
use jipsa_testkit::{ModelServer, Sandbox, Say, peers};
use serde_json::json;

use super::times::Times;

const RUNS: usize = 50;
/// A full desktop has about this many.
const PROGRAMS: usize = 200;

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let mut user = Sandbox::new(jipsa);
    for number in 1..PROGRAMS {
        user.install_stand_in(&format!("Program {number}"), "Comment=One of many");
    }
    user.install_stand_in("Text Editor", "Name[ko]=텍스트 편집기\nCategories=TextEditor;");
    let plan = Say::plan(&[("time/get_current_time", json!({"timezone": "Asia/Seoul"}))]);
    let model = ModelServer::start(move |_| plan.clone());
    user.use_model(&model);
    user.use_servers(json!({"time": peers::time()}));

    println!("| Fresh process | Median | p95 | Model requests |\n|---|---|---|---|");
    for (label, sentence, flag) in [
        ("Rule, planned", "메모장 열어줘", "--dry-run"),
        ("Two rules, planned", "open the text editor and set the volume to 30", "--dry-run"),
        ("Model, planned", "is Seoul awake at this hour?", "--dry-run"),
        ("Model, run on mcp-server-time", "is Seoul awake at this hour?", "--yes"),
    ] {
        // The first turn lists the server's tools, which later ones find cached.
        user.ask(sentence, &[flag]).exits(0);
        let before = model.heard().len();
        let times = Times::of(0..RUNS, |_| {
            let run = user.ask(sentence, &[flag]);
            ensure!(run.status == 0 && run.events("plan").len() == 1, "{run:?}");
            Ok(())
        })?;
        let requests = (model.heard().len() - before) as f64 / RUNS as f64;
        println!("| {label} | {:.1?} | {:.1?} | {requests} |", times.median(), times.p95());
    }
    Ok(())
}
