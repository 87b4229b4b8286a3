//! Many turns on one service, whose servers and model fail at random.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use fastrand::Rng;
use jipsa_testkit::{Heard, ModelServer, Remote, Sandbox, Say, peers};
use minreq::Method;
use serde_json::{Value, json};

use super::service::{Service, api_token};
use crate::bench::usage::{children, own_megabytes};

const ROUNDS: usize = 10;
const TURNS_IN_ROUND: usize = 1_000;
const CLIENTS: usize = 12;
/// In these the caches fill, and the allocator grows to hold several flooded messages at once.
const WARMING_ROUNDS: usize = 5;
const FRAIL: [&str; 4] = ["frail1", "frail2", "frail3", "frail4"];

/// What the service holds.
struct Holdings {
    /// Without what is mapped from files, such as its code.
    megabytes: f64,
    descriptors: usize,
    processes: usize,
}

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let mut user = Sandbox::new(jipsa);
    let mut random = Rng::with_seed(0);
    let model = ModelServer::start(move |heard| reply(heard, &mut random));
    user.use_model(&model);
    user.set("JIPSA_MODEL_TIMEOUT", "1");
    let _remote = add_servers(&user);
    let service = Service::start(user.command(&[]), &api_token(&user))?;

    println!("| Turns | Memory | Descriptors | Processes |\n|---|---|---|---|");
    let (tally, mut held) = (Mutex::default(), Vec::new());
    for round in 1..=ROUNDS {
        let next = AtomicUsize::new((round - 1) * TURNS_IN_ROUND);
        let client = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let mut numbers = numbers.take_while(|number| *number < round * TURNS_IN_ROUND);
            numbers.try_for_each(|number| turn(&service, number, &tally))
        };
        thread::scope(|scope| {
            let clients: Vec<_> = (0..CLIENTS).map(|_| scope.spawn(client)).collect();
            clients.into_iter().try_for_each(|it| it.join().map_err(|_| anyhow!("a panic"))?)
        })?;
        model.forget();
        let now = holdings(&service, &user)?;
        let Holdings { megabytes, descriptors, processes } = now;
        println!(
            "| {} | {megabytes:.0} MB | {descriptors} | {processes} |",
            round * TURNS_IN_ROUND
        );
        held.push(now);
    }
    let tally = tally.into_inner()?;
    println!("{tally:#?}");

    for outcome in
        ["turn ok", "turn failed", "turn cancelled", "call server_timed_out", "call server_stopped"]
    {
        ensure!(tally.contains_key(outcome), "`{outcome}` never came about");
    }
    ensure!(!tally.contains_key("error service_failed"), "a turn panicked");
    let (warm, last) = (&held[WARMING_ROUNDS - 1], &held[ROUNDS - 1]);
    ensure!(last.megabytes < warm.megabytes * 1.1, "memory grows");
    ensure!(last.descriptors <= warm.descriptors + 4, "descriptors are left open");
    ensure!(last.processes <= warm.processes, "processes are left running");
    ensure!(service.stop()?.success(), "the service didn't end well");
    ensure!(working_in(&user).len() == 1, "more than the remote server outlives the service");
    Ok(())
}

/// `steady` and `remote` are never started again, so whatever their sessions leak adds up.
fn add_servers(user: &Sandbox) -> Remote {
    let error = json!({"content": [{"type": "text", "text": "no"}], "isError": true});
    let mut tools = vec![json!({"name": "echo"}), json!({"name": "refuse", "result": error})];
    tools.push(json!({"name": "garble", "raw": "{\"jsonrpc\": \"2.0\", \"id\": {id}, \"resu"}));
    let ends = ["hang", "crash", "freeze", "abandon", "flood"];
    tools.extend(ends.map(|end| json!({"name": end, "then": end})));
    let script = json!({"tools": tools});
    let remote = Remote::scripted(user, "remote", script.clone());
    let local = |name| (name, peers::scripted(user, name, script.clone()));
    let entries =
        FRAIL.into_iter().chain(["steady"]).map(local).chain([("remote", remote.entry())]);
    let with_timeout = |(name, mut entry): (&str, Value)| {
        entry["timeout"] = 2.into();
        (name.to_owned(), entry)
    };
    user.use_servers(entries.map(with_timeout).collect());
    remote
}

fn reply(heard: &Heard, random: &mut Rng) -> Say {
    let step = |random: &mut Rng| {
        let (lasting, frail) = (["steady", "remote"][random.usize(..2)], FRAIL[random.usize(..4)]);
        let tool = match random.u8(..100) {
            0 => format!("{frail}/{}", ["freeze", "abandon", "flood"][random.usize(..3)]),
            1..3 => format!("{frail}/crash"),
            3..5 => format!("{lasting}/hang"),
            5 => format!("{lasting}/garble"),
            6..10 => format!("{lasting}/refuse"),
            10..30 => format!("{frail}/echo"),
            _ => format!("{lasting}/echo"),
        };
        json!({"tool": tool, "args": {"number": random.u32(..)}})
    };
    match random.u8(..100) {
        0 => Say::Nothing,
        1..3 => Say::raw(500, "text/html", "<h1>Oops</h1>"),
        3..5 => Say::raw(429, "application/json", "{}"),
        5..7 => Say::raw(401, "application/json", "{}"),
        7..9 => Say::raw(200, "text/event-stream", "data: {\"choices\": [{\"del"),
        9..12 => Say::text("{\"steps\": [{\"tool\": \"no such"),
        _ if !heard.is_planning() => Say::text("It is done."),
        _ => {
            let steps: Vec<_> = (0..random.u8(1..3)).map(|_| step(random)).collect();
            let then = ["done", "done", "done", "answer", "continue"][random.usize(..5)];
            Say::json(json!({"steps": steps, "then": then}))
        }
    }
}

/// Some are remembered, and some are cancelled during a call.
fn turn(service: &Service, number: usize, tally: &Mutex<BTreeMap<String, u32>>) -> Result<()> {
    let count = |kind: &str, code: &Value| {
        if let (Some(code), Ok(mut tally)) = (code.as_str(), tally.lock()) {
            *tally.entry(format!("{kind} {code}")).or_default() += 1;
        }
    };
    let conversation = number.is_multiple_of(3).then(|| format!("c{}", number % 10));
    let order = json!({"text": format!("see to errand {number}"), "conversation": conversation});
    let is_cancelled = number.is_multiple_of(50);
    let done = service.turn(&order, |id, event| {
        count("call", &event["result"]["code"]);
        match event["type"].as_str() {
            Some("call") if is_cancelled => {
                service.send(Method::Post, &format!("/turns/{id}/cancel"), &Value::Null).map(drop)
            }
            // A question closes when its turn is cancelled.
            _ => service.answer(event, "once").or_else(|it| is_cancelled.then_some(()).ok_or(it)),
        }
    })?;
    count("turn", &done["status"]);
    count("error", &done["error"]["code"]);
    // As a user would, who won't wait out the rests between crashes.
    if number.is_multiple_of(100) {
        restart_frail(service).ok();
    }
    Ok(())
}

fn restart_frail(service: &Service) -> Result<()> {
    let test = |name| service.send(Method::Post, &format!("/servers/{name}/test"), &Value::Null);
    FRAIL.into_iter().try_for_each(|name| test(name).map(drop))
}

/// Measured at rest, with every server running.
fn holdings(service: &Service, user: &Sandbox) -> Result<Holdings> {
    restart_frail(service)?;
    thread::sleep(Duration::from_secs(3));
    let id = service.process.id();
    let mut processes = [children(id), working_in(user)].concat();
    processes.sort();
    processes.dedup();
    Ok(Holdings {
        megabytes: own_megabytes(id, "RssAnon").context("the service is gone")?,
        descriptors: fs::read_dir(format!("/proc/{id}/fd"))?.count(),
        processes: processes.len(),
    })
}

/// The processes in the user's folder, among which are any that a server left behind.
fn working_in(user: &Sandbox) -> Vec<u32> {
    let mut all = fs::read_dir("/proc").into_iter().flatten().flatten().collect::<Vec<_>>();
    all.retain(|it| it.path().join("cwd").read_link().is_ok_and(|cwd| cwd == user.path("")));
    all.iter().filter_map(|it| it.file_name().to_str()?.parse().ok()).collect()
}
