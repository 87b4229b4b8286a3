//! What people really bring must pass, and what is far beyond a limit must be refused in good time.
//! All of it runs with a cap on memory.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use jipsa_testkit::{ModelServer, Sandbox, Say, peers, studio};
use minreq::Method;
use serde_json::{Value, json};

use super::service::{Service, api_token};
use super::words;
use crate::shell::output;

const CAP: &str = "--data=1073741824";
const GOOD_TIME: Duration = Duration::from_secs(10);
const MB: usize = 1 << 20;
const ADDED: &str = r#""added":[{"#;

struct Rig<'a> {
    user: Sandbox,
    jipsa: &'a Path,
    /// What the model says when asked for a plan.
    plan: Arc<Mutex<Say>>,
    failures: usize,
}

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let (mut user, plan) = (Sandbox::new(jipsa), Arc::new(Mutex::new(Say::Nothing)));
    let said = plan.clone();
    let model = ModelServer::start(move |heard| match said.lock() {
        Ok(plan) if heard.is_planning() => plan.clone(),
        _ => Say::text("Read."),
    });
    user.use_model(&model);
    let _studio = studio::start(&mut user, studio::usual());
    let mut rig = Rig { user, jipsa, plan, failures: 0 };
    println!("| Input | Outcome | Time |\n|---|---|---|");
    sentences(&mut rig)?;
    requests(&mut rig)?;
    results(&mut rig)?;
    plans(&mut rig)?;
    settings(&mut rig)?;
    files(&mut rig)?;
    ensure!(rig.failures == 0, "{} inputs had another outcome, or took too long", rig.failures);
    Ok(())
}

fn sentences(rig: &mut Rig<'_>) -> Result<()> {
    rig.plan(Say::plan_then(&[], "answer"));
    let article = "긴 기사를 붙여 넣었습니다. ".repeat(1_500);
    rig.case("A pasted article, 24,000 characters", &format!("ask {article}"), "ok")?;
    rig.case(
        "120,000 characters",
        &format!("ask {}", "word ".repeat(24_000)),
        "sentence_too_long",
    )?;
    rig.user.write("book.txt", "A line of a long book.\n".repeat(7 * MB / 23));
    rig.case("An attachment of 7 MB", "ask summarize --attach book.txt", "ok")?;
    rig.case("An endless attachment", "ask summarize --attach -", "attachment_too_large")?;
    let many = format!("ask compare {}", "--attach book.txt ".repeat(500));
    rig.case("500 attachments of 7 MB", &many, "attachments_too_large")?;
    for line in ["chat", "search -", "mcp"] {
        rig.case(&format!("An endless line for `{line}`"), line, "too long")?;
    }
    Ok(())
}

fn requests(rig: &mut Rig<'_>) -> Result<()> {
    let service = Service::start(rig.capped(), &api_token(&rig.user))?;
    let order = |megabytes| json!({"text": "summarize", "attachments": [{"text": "word\n".repeat(megabytes * MB / 5)}]});
    let (large, huge) = (order(7), order(17));
    let deep = json!({"tool": "count_files", "args": {"folder": nested(500)}});
    let told =
        |outcome: Result<Value>| outcome.map_or_else(|it| it.to_string(), |it| it.to_string());
    rig.judge("A request of 8 MB", "\"ok\"", || Ok(told(service.turn(&large, |_, _| Ok(())))))?;
    let post = |path, body| Ok(told(service.send(Method::Post, path, body)));
    rig.judge("A request of 20 MB", "request_too_large", || post("/command", &huge))?;
    rig.judge("A request nested 500 deep", "recursion limit", || post("/call", &deep))?;
    ensure!(service.stop()?.success(), "the service has crashed");
    Ok(())
}

fn results(rig: &mut Rig<'_>) -> Result<()> {
    let text = |text: String| json!({"content": [{"type": "text", "text": text}]});
    let deep =
        format!(r#"{{"jsonrpc":"2.0","id":{{id}},"result":{}{}}}"#, "[".repeat(MB), "]".repeat(MB));
    let tools = json!([
        {"name": "echo"},
        {"name": "large", "result": text("word ".repeat(2 * MB))},
        {"name": "nested", "result": text(nested(126).to_string())},
        {"name": "deep", "raw": deep},
        {"name": "endless", "then": "flood"},
    ]);
    let mut server = peers::scripted(&rig.user, "s", json!({"tools": tools}));
    (server["permissions"], server["trusted"], server["timeout"]) =
        (json!({"*": "allow"}), true.into(), 5.into());
    rig.user.use_servers(json!({"s": server}));
    rig.plan(Say::plan(&[("s/large", json!({}))]));
    rig.case("A result of 10 MB", "ask fetch", "ok")?;
    rig.plan(Say::plan(&vec![("s/large", json!({})); 30]));
    rig.case("30 results of 10 MB", "ask fetch", "limit_data")?;
    rig.plan(Say::plan(&[("s/nested", json!({}))]));
    rig.case("A result nested 126 deep", "ask -c nested fetch", "ok")?;
    rig.case("The turn after that", "ask -c nested fetch", "ok")?;
    rig.case("A result nested a million deep", "call s/deep", "server_error")?;
    rig.case("An endless result", "call s/endless", "too_large")
}

fn plans(rig: &mut Rig<'_>) -> Result<()> {
    let filter = |depth| format!("$.ctx{}{}", "[?@".repeat(depth), "]".repeat(depth));
    for (label, value, outcome) in [
        ("Arguments nested 50 deep", nested(50), "ok"),
        ("Arguments nested 126 deep", nested(126), "plan_invalid"),
        ("A reference with 12 nested filters", filter(12).into(), "ok"),
        ("A reference with 16", filter(16).into(), "plan_invalid"),
        ("A reference with 100,000", filter(100_000).into(), "plan_invalid"),
        ("400,000 unopened `}}`", "}}".repeat(400_000).into(), "ok"),
        ("1,000 references to 7 MB", "{{$.ctx.attachments}}".repeat(1_000).into(), "limit_data"),
        ("A reply of 20 MB", "word ".repeat(4 * MB).into(), "model_broke_off"),
    ] {
        rig.plan(Say::plan(&[("s/echo", json!({"on": value}))]));
        rig.case(label, "ask --yes --attach book.txt pass it on", outcome)?;
    }
    Ok(())
}

fn settings(rig: &mut Rig<'_>) -> Result<()> {
    let history = vec![json!({"display": "a prompt of long ago ".repeat(50)}); 20_000];
    let entry = |argument: String| json!({"command": "true", "args": [argument]});
    let variable = format!("{}{}", "${A:-".repeat(50_000), "}".repeat(50_000));
    for (label, text, outcome) in [
        (
            "A client's settings of 20 MB",
            json!({"history": history, "mcpServers": {"a": entry("a".into())}}).to_string(),
            ADDED,
        ),
        ("Settings nested a million deep", "[".repeat(MB), "file_invalid"),
        ("The same in TOML", format!("[mcp_servers]\na = {}", "[".repeat(MB)), "file_invalid"),
        ("Variables nested 50,000 deep", json!({"b": entry(variable)}).to_string(), ADDED),
    ] {
        rig.user.write("theirs", text);
        rig.case(label, "servers import theirs", outcome)?;
    }
    rig.case("Endless settings", "servers import -", "settings_too_large")
}

fn files(rig: &mut Rig<'_>) -> Result<()> {
    let user = &rig.user;
    user.write("Large/ledger.csv", "2026-01-01,coffee,4500\n".repeat(100_000));
    File::create(user.write("Huge/disk.txt", ""))?.set_len(50 << 30)?;
    File::create(user.write("Huge/photo.png", studio::PNG))?.set_len(50 << 30)?;
    user.write("Deep/page.html", "<div>".repeat(MB) + "word");
    user.write("Deep/note.rtf", format!("{{\\rtf1 {}word", "{".repeat(MB)));
    user.write("Bomb/.keep", "");
    let pack = "import zipfile as z\n\
                with z.ZipFile('Bomb/bomb.odt', 'w', z.ZIP_DEFLATED, compresslevel=1) as bomb:\n \
                with bomb.open('content.xml', 'w') as part:\n  \
                for _ in range(1100): part.write(b' ' * 2**20)";
    output(user.program("python3").args(["-c", pack]))?;
    rig.case("A table of 100,000 rows", "index --words-only Large", r#""indexed":1"#)?;
    rig.case("A file of 50 GB", "index --words-only Huge", "too_large")?;
    rig.case("A document that unpacks to 1.1 GB", "index --words-only Bomb", "too_large")?;
    rig.case("Documents nested a million deep", "index --words-only Deep", r#""indexed":2"#)?;
    let edit = r#"call edit_local_image {"image_path":"Huge/photo.png","edit_prompt":"blue"}"#;
    rig.case("An image of 50 GB", edit, "image_file_large")
}

fn nested(depth: usize) -> Value {
    (0..depth).fold(json!(0), |inner, _| Value::Array(vec![inner]))
}

impl Rig<'_> {
    fn plan(&self, plan: Say) {
        self.plan.lock().into_iter().for_each(|mut own| own.clone_from(&plan));
    }

    fn capped(&self) -> Command {
        let mut prlimit = self.user.program("prlimit");
        prlimit.arg(CAP).arg(self.jipsa);
        prlimit
    }

    /// Runs a command, whose standard input never ends. A turn's outcome is its error or `ok`.
    fn case(&mut self, label: &str, line: &str, outcome: &str) -> Result<()> {
        let mut timeout = self.user.program("timeout");
        timeout.args(["--signal=KILL", "60", "prlimit", CAP]).arg(self.jipsa);
        timeout.arg("--json").args(words(line)).stdin(File::open("/dev/zero")?);
        self.judge(label, outcome, || {
            let ended = timeout.output()?;
            let said = String::from_utf8_lossy(&[ended.stderr, ended.stdout].concat()).into_owned();
            let last = said.lines().last().and_then(|it| serde_json::from_str::<Value>(it).ok());
            Ok(match (ended.status.code(), last) {
                (Some(0..=2), Some(done)) if done["type"] == "done" => {
                    done["error"].get("code").unwrap_or(&done["status"]).to_string()
                }
                (Some(0..=2), _) => said,
                _ => ended.status.to_string(),
            })
        })
    }

    fn judge(
        &mut self,
        label: &str,
        outcome: &str,
        work: impl FnOnce() -> Result<String>,
    ) -> Result<()> {
        let started = Instant::now();
        let (said, time) = (work()?, started.elapsed());
        let is_right = said.contains(outcome);
        self.failures += usize::from(!is_right || time > GOOD_TIME);
        let shown = if is_right { outcome.to_owned() } else { format!("WRONG: {said:.300}") };
        println!("| {label} | {shown} | {time:.1?} |");
        Ok(())
    }
}
