//! One command that a model plans and a small MCP server carries out. Both answer at once.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use jipsa_testkit::{Heard, ModelServer, Run, Sandbox, Say};
use serde_json::{Value, json};

use super::figure::{Amount, Figure, Target};
use super::service::Service;
use crate::bench::times::Times;
use crate::prepare;

const FRESH_RUNS: usize = 15;
const WARM_RUNS: usize = 200;
const SENTENCE: &str = "서울 사람들은 지금 깨어 있을까?";
const ANSWER: &str = "It is nine";

/// A bare environment, since the `python3` on the path may be a version manager's slow script.
pub(super) fn python() -> Result<PathBuf> {
    Ok(prepare::python("bare", &["pip"])?.join("python"))
}

pub(super) fn goose() -> Result<PathBuf> {
    prepare::packages(&[("time", "/usr/bin/time")])?;
    let folder = prepare::node("goose", &["@aaif/goose-binary-linux-x64@1.52.0"])?;
    Ok(folder.join("node_modules/@aaif/goose-binary-linux-x64/bin/goose"))
}

pub(super) fn autogen() -> Result<PathBuf> {
    let packages = ["autogen-agentchat==0.7.5", "autogen-ext[openai,mcp]==0.7.5", "mcp==1.28.1"];
    Ok(prepare::python("autogen", &packages)?.join("python"))
}

pub(super) fn fresh(jipsa: &Path) -> Result<()> {
    let mut stage = Stage::new(jipsa)?;
    for (name, value) in [
        ("GOOSE_PROVIDER", "openai"),
        ("GOOSE_MODEL", "scripted"),
        ("GOOSE_TELEMETRY_OFF", "1"),
        ("GOOSE_TELEMETRY_ENABLED", "false"),
        ("GOOSE_DISABLE_KEYRING", "1"),
        ("OPENAI_HOST", &stage.model.origin()),
        ("OPENAI_API_KEY", "none"),
    ] {
        stage.user.set(name, value);
    }
    let extension = format!("clock:{}", stage.server.join(" "));
    let ours = stage.start(jipsa, &["ask", SENTENCE])?;
    let theirs =
        stage.start(&goose()?, &["run", "-t", SENTENCE, "--with-extension", &extension])?;

    let figure = |what: &str, of: fn(&Cost) -> Amount| {
        Figure::new(format!("A command in a fresh process: {what}"), of(&ours))
            .beside("goose", of(&theirs))
    };
    figure("median", |it| it.time.into()).judge(Target::AtMostTimesPeer(1.0 / 5.0));
    figure("peak memory", |it| Amount(it.mebibytes, " MiB"))
        .judge(Target::AtMostTimesPeer(1.0 / 3.0));
    figure("model requests", |it| Amount(it.requests, "")).judge(Target::AtMost(1.0));
    Ok(())
}

pub(super) fn resident(jipsa: &Path) -> Result<()> {
    let stage = Stage::new(jipsa)?;
    let mut service = Service::start(&stage.user)?;
    let mut turn = || {
        let events = service.post("/api/command", &json!({"text": SENTENCE}))?;
        ensure!(events.contains(ANSWER) && events.contains(r#""status":"ok""#), "{events}");
        Ok(())
    };
    turn()?;
    let ours = Times::of(0..WARM_RUNS, |_| turn())?;

    let mut host = stage.user.program(autogen()?);
    host.args(["-c", include_str!("autogen_host.py"), &stage.model.url(), SENTENCE]);
    let seconds = succeed(host.arg((WARM_RUNS + 1).to_string()).args(&stage.server))?.json();
    let seconds: Vec<f64> = serde_json::from_value(seconds)?;
    let theirs: Times = seconds.into_iter().skip(1).map(Duration::from_secs_f64).collect();
    ensure!(stage.calls() == 2 * (WARM_RUNS + 1), "the server had {} calls", stage.calls());

    Figure::new("A command on the running service: median", ours.median())
        .beside("AutoGen", theirs.median())
        .judge(Target::AtMostTimesPeer(1.0));
    Ok(())
}

/// What Jipsa and its peers share.
struct Stage {
    user: Sandbox,
    model: ModelServer,
    /// The command line of the MCP server.
    server: [String; 4],
}

/// Of one command in a fresh process.
struct Cost {
    time: Duration,
    mebibytes: f64,
    requests: f64,
}

impl Stage {
    fn new(jipsa: &Path) -> Result<Self> {
        let (mut user, model) = (Sandbox::new(jipsa), ModelServer::start(respond));
        user.use_model(&model);
        user.set("DO_NOT_TRACK", "1");
        let script = user.write(".clock.py", include_str!("clock_server.py"));
        let server = [python()?, "-IS".into(), script, user.path(".calls")];
        let server = server.map(|word| word.display().to_string());
        let entry =
            json!({"command": server[0], "args": server[1..], "permissions": {"*": "allow"}});
        user.use_servers(json!({"clock": entry}));
        Ok(Self { user, model, server })
    }

    /// Runs a program many times, after a first run in which it sets its home up.
    fn start(&self, program: &Path, arguments: &[&str]) -> Result<Cost> {
        let mut timed = self.user.program("/usr/bin/time");
        timed.args(["--format=%M", "--output=.peak"]).arg(program).args(arguments);
        succeed(&mut timed)?;
        let (requests, calls, mut peaks) = (self.requests(), self.calls(), Vec::new());
        let times = Times::of(0..FRESH_RUNS, |_| {
            succeed(&mut timed)?.says(ANSWER);
            peaks.push(self.user.read(".peak").trim().parse::<u32>()?);
            Ok(())
        })?;
        ensure!(self.calls() - calls == FRESH_RUNS, "{program:?} didn't call the tool once a run");
        peaks.sort();
        Ok(Cost {
            time: times.median(),
            mebibytes: f64::from(peaks[FRESH_RUNS / 2]) / 1024.0,
            requests: (self.requests() - requests) as f64 / FRESH_RUNS as f64,
        })
    }

    fn requests(&self) -> usize {
        self.model.heard().iter().filter(|it| it.path.ends_with("/chat/completions")).count()
    }

    fn calls(&self) -> usize {
        self.user.read(".calls").len()
    }
}

fn succeed(command: &mut Command) -> Result<Run> {
    Ok(Run::from(command.output()?).exits(0))
}

/// Has each host call the tool at its first chance.
fn respond(heard: &Heard) -> Say {
    let arguments = json!({"timezone": "Asia/Seoul"});
    let list = |key: &str| heard.body[key].as_array().into_iter().flatten();
    let mut tools = list("tools").filter_map(|tool| tool["function"]["name"].as_str());
    let has_result = list("messages").any(|message| message["role"] == "tool");
    match tools.find(|name| name.ends_with("get_time")) {
        Some(tool) if !has_result => tool_call(tool, &arguments),
        _ if heard.is_planning() => Say::plan(&[("clock/get_time", arguments)]),
        _ => Say::text(ANSWER),
    }
}

fn tool_call(tool: &str, arguments: &Value) -> Say {
    let function = json!({"name": tool, "arguments": arguments.to_string()});
    let call = json!({"index": 0, "id": "1", "type": "function", "function": function});
    let choice =
        json!({"index": 0, "delta": {"tool_calls": [call]}, "finish_reason": "tool_calls"});
    let events = format!("data: {}\n\ndata: [DONE]\n\n", json!({"choices": [choice]}));
    Say::raw(200, "text/event-stream", events)
}
