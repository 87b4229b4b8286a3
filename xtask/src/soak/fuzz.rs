//! Builds the parsers' property tests with coverage, and has libFuzzer drive them.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use jipsa_testkit::peers;
use serde_json::Value;

use crate::shell::{cargo, command, output};

/// Each test, by its crate and its name.
const TARGETS: [(&str, &str); 5] = [
    ("jipsa_agent", "fuzz::plans"),
    ("jipsa_app", "fuzz::rules"),
    ("jipsa_hub", "fuzz::variables"),
    ("jipsa_hub", "fuzz::configs"),
    ("jipsa_tools_video", "captions::fuzz::captions"),
];

pub(super) fn run(seconds: u32) -> Result<()> {
    let wrapper = crate::shell::workspace().join("xtask/src/soak/instrument.sh");
    let mut build = cargo();
    build.args(["test", "--lib", "--no-run", "--features", "jipsa-testkit/libfuzzer"]);
    build.arg("--message-format=json-render-diagnostics").env("RUSTC_WORKSPACE_WRAPPER", wrapper);
    let built = output(&mut build)?;

    println!("| Target | Inputs tried | Verdict |\n|---|---|---|");
    let mut failures = 0;
    for (library, test) in TARGETS {
        let folder = peers::folder().join("fuzz").join(test.replace("::", "-"));
        fs::create_dir_all(&folder)?;
        let flags = format!(
            "-max_total_time={seconds} -timeout=10 -rss_limit_mb=1024 -print_final_stats=1"
        );
        let mut fuzzer = command(executable(&built, library)?);
        fuzzer.args(["--exact", test, "--nocapture"]).env("FUZZ_FLAGS", flags).current_dir(&folder);
        let (ended, log) = (fuzzer.output()?, folder.join("log"));
        fs::write(&log, &ended.stderr)?;
        let said = String::from_utf8_lossy(&ended.stderr);
        let tried = said.lines().find_map(|it| it.strip_prefix("stat::number_of_executed_units: "));
        let has_held = ended.status.success() && tried.is_some();
        failures += usize::from(!has_held);
        let verdict = if has_held { "Holds".into() } else { format!("See {}", log.display()) };
        println!("| {test} | {} | {verdict} |", tried.unwrap_or("0"));
    }
    ensure!(failures == 0, "{failures} properties don't hold");
    Ok(())
}

fn executable(messages: &str, library: &str) -> Result<PathBuf> {
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut own = messages.filter(|message| message["target"]["name"] == library);
    let path = own.find_map(|message| message["executable"].as_str().map(PathBuf::from));
    path.with_context(|| format!("Cargo built no tests of {library}"))
}
