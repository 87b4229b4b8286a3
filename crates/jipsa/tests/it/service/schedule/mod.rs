//! Reminders ringing, and commands run later.

mod commands;
mod ringing;
mod sentences;

use std::thread::sleep;
use std::time::Duration;

use jiff::Timestamp;
use jipsa_testkit::{Sandbox, Served};
use serde_json::{Value, json};

use super::{events, request};

/// The result of a call from a process of its own.
fn call(user: &Sandbox, tool: &str, arguments: Value) -> Value {
    let run = user.run(&["call", tool, &arguments.to_string(), "--json"]).exits(0);
    run.json()["structuredContent"].take()
}

fn remind(user: &Sandbox, text: &str, when: &str) -> Value {
    call(user, "set_reminder", json!({"when": when, "text": text}))
}

fn waiting(user: &Sandbox) -> Vec<Value> {
    serde_json::from_value(call(user, "list_reminders", json!({}))["reminders"].take()).unwrap()
}

fn listen(served: &Served) -> impl Iterator<Item = Value> + use<> {
    events(request(served, "GET /events").send().unwrap())
}

/// Shows that nothing else rings, by a reminder that must be the next to.
fn assert_silent(user: &Sandbox, rings: &mut impl Iterator<Item = Value>) {
    remind(user, "last", "PT1S");
    assert_eq!(rings.next().unwrap()["text"], "last");
}

/// Waits until what was set to a time is missed by any scheduler that starts.
fn outwait(reminder: &Value) {
    let due: Timestamp = reminder["due"].as_str().unwrap().parse().unwrap();
    let left = Duration::try_from(Timestamp::now().duration_until(due)).unwrap_or_default();
    sleep(left + Duration::from_millis(2100));
}
