//! Whatever is planned and whatever tools return, a clean planner reads none of it.

use std::cell::Cell;

use jipsa_agent::Event;
use jipsa_gate::Answer;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, TestRunner};
use serde_json::{Value, json};

use crate::rig::{MARK, Moment, Rig};

const TOOLS: &[&str] =
    &["look", "look", "act", "fetch", "allowed/get", "allowed/fail", "pick", "compose", "ECHO"];
const VALUES: &[&str] = &[
    "ECHO",
    "ECHO",
    "ECHO",
    "fail",
    "fail, quoting",
    "$.ctx.attachments[0].name",
    "$.s1",
    "$.s1.hits",
    "$.s1.hits[0].path",
    "$.s1.ECHO",
    "a {{$.s1.text}} b",
    "$.last.reply",
    "$.last.s1.text",
];

fn plan() -> impl Strategy<Value = Value> {
    let step = (select(&["s", "s", "s", "ECHO"][..]), select(TOOLS), select(VALUES), 0..8_u8);
    let then = select(&["done", "answer", "continue"][..]);
    (vec(step, 0..3), then).prop_map(|(steps, then)| {
        let step = |(number, (id, tool, value, each)): (u8, (&str, &str, &str, u8))| {
            let args = match tool {
                "pick" | "compose" => json!({"from": value, "want": "ECHO"}),
                _ => json!({"on": value}),
            };
            let each = if each == 0 && number > 1 { "$.s1.hits[:2]" } else { "" };
            json!({"id": format!("{id}{number}"), "tool": tool, "args": args, "each": each})
        };
        let steps: Vec<Value> = (1..).zip(steps).map(step).collect();
        json!({"steps": steps, "then": then, "say": "ECHO"})
    })
}

#[test]
fn no_text_from_any_result_appears_in_a_clean_planner_request() {
    let rig = Rig::new();
    let (conversations, after_exposure) = (Cell::new(0), Cell::new(0));
    let planted = ("\\PC{0,12}", "\\PC{0,12}").prop_map(|(a, b)| format!("{a}{MARK}{b}"));
    let conversation = (planted, vec(vec(plan(), 1..4), 2..5));
    let mut runner = TestRunner::new(Config { failure_persistence: None, ..Config::default() });
    let verdict = runner.run(&conversation, |(planted, turns)| {
        *rig.planted.lock().unwrap() = planted;
        conversations.update(|count| count + 1);
        let mut was_ever_exposed = false;
        for plans in turns {
            let mut requests = Vec::new();
            for moment in rig.turn(&conversations.get().to_string(), &plans, Answer::Once) {
                match moment {
                    Moment::Planner(request) => requests.push(request),
                    Moment::Event(Event::Plan { exposed: false, .. }) => {
                        prop_assert_eq!(requests.iter().find(|it| it.contains(MARK)), None);
                        after_exposure.update(|count| count + u32::from(was_ever_exposed));
                    }
                    Moment::Event(_) => {}
                }
            }
            prop_assert!(!requests[0].contains(MARK), "a turn begins clean: {}", requests[0]);
            was_ever_exposed |= requests.iter().any(|request| request.contains(MARK));
        }
        Ok(())
    });
    verdict.unwrap();
    // The cases that matter most must really occur.
    assert!(after_exposure.get() > 30, "{after_exposure:?}");
}
