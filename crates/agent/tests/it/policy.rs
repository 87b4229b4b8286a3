//! The table of `docs/safety.md`, row by row.

use jipsa_agent::Event;
use jipsa_gate::Answer;
use serde_json::{Value, json};

use self::Fate::{Asks, Never, Runs};
use crate::rig::{Moment, Rig};

#[derive(Debug, PartialEq)]
enum Fate {
    Runs,
    /// About this many calls at once.
    Asks(usize),
    Never,
}

/// What becomes of the step `x` when the user says no.
fn fate(rig: &Rig, plans: &[Value]) -> Fate {
    let fate = |moment| match moment {
        Moment::Event(Event::Call { step, .. }) if step == "x" => Some(Runs),
        Moment::Event(Event::Confirm { step, calls, .. }) if step == "x" => Some(Asks(calls.len())),
        _ => None,
    };
    rig.turn("c", plans, Answer::No).into_iter().find_map(fate).unwrap_or(Never)
}

fn step(id: &str, tool: &str, on: &str) -> Value {
    json!({"id": id, "tool": tool, "args": {"on": on}})
}

fn plan(steps: &[Value]) -> Value {
    json!({"steps": steps})
}

fn each(list: &str, tool: &str) -> Value {
    json!({"id": "x", "tool": tool, "args": {"on": "$.item.path"}, "each": list})
}

#[test]
fn each_kind_of_tool_in_a_clean_and_in_an_exposed_plan() {
    let rig = Rig::new();
    let peek = json!({"steps": [step("s1", "look", "")], "then": "continue"});
    for (tool, on, clean, exposed) in [
        ("look", "", Runs, Runs),
        ("act", "", Runs, Asks(1)),
        ("fetch", "", Runs, Asks(1)),
        ("draw", "", Runs, Asks(1)),
        ("peek", "", Runs, Asks(1)),
        ("edit", "", Asks(1), Asks(1)),
        ("act", "force", Asks(1), Asks(1)),
        ("new/get", "", Asks(1), Asks(1)),
        ("allowed/get", "", Runs, Asks(1)),
        ("trusted/get", "", Runs, Runs),
        ("denied/get", "", Never, Never),
    ] {
        let plans = [peek.clone(), plan(&[step("x", tool, on)])];
        assert_eq!((fate(&rig, &plans[1..]), fate(&rig, &plans)), (clean, exposed), "{tool} {on}");
    }
}

#[test]
fn a_denied_tool_is_never_offered() {
    let moments = Rig::new().turn("c", &[], Answer::No);
    let Moment::Planner(request) = &moments[1] else { panic!("planning comes first") };
    assert!(request.contains("trusted/get(") && !request.contains("denied/"));
}

#[test]
fn result_text_asks_unless_it_is_a_handle_or_goes_back_to_its_server() {
    let rig = Rig::new();
    for (source, reference, tool, expected) in [
        ("look", "$.s1.hits[0].snippet", "look", Runs),
        ("look", "$.s1.hits[0].snippet", "act", Asks(1)),
        ("look", "$.s1.hits[0].snippet", "fetch", Asks(1)),
        ("look", "$.s1.hits[0].snippet", "draw", Asks(1)),
        ("look", "see {{$.s1.text}}", "act", Asks(1)),
        ("look", "$.ctx.attachments[0].text", "act", Asks(1)),
        ("look", "$.ctx.today", "act", Runs),
        ("look", "$.s1.hits[0].path", "act", Runs),
        ("look", "$.s1.hits[0].path", "trusted/get", Asks(1)),
        ("allowed/get", "$.s1.hits[0].snippet", "allowed/get", Runs),
        ("allowed/get", "$.s1.hits[0].snippet", "trusted/get", Asks(1)),
        ("allowed/get", "$.s1.hits[0].path", "act", Asks(1)),
    ] {
        let plan = plan(&[step("s1", source, ""), step("x", tool, reference)]);
        assert_eq!(fate(&rig, &[plan]), expected, "{reference} of {source} into {tool}");
    }
}

#[test]
fn pick_keeps_handles_and_compose_is_never_exempt() {
    let rig = Rig::new();
    for (source, reader, from, reference, tool, expected) in [
        ("look", "pick", "$.s1.hits", "$.s2.path", "act", Runs),
        ("look", "pick", "$.s1.hits", "$.s2.snippet", "act", Asks(1)),
        ("look", "compose", "$.s1.hits[0].path", "$.s2.text", "act", Asks(1)),
        ("allowed/get", "pick", "$.s1.hits", "$.s2.snippet", "allowed/get", Runs),
        ("allowed/get", "compose", "$.s1.hits", "$.s2.text", "allowed/get", Asks(1)),
    ] {
        let reading = json!({"id": "s2", "tool": reader, "args": {"from": from, "want": "one"}});
        let plan = plan(&[step("s1", source, ""), reading, step("x", tool, reference)]);
        assert_eq!(fate(&rig, &[plan]), expected, "{reader} of {source} into {tool}");
    }
}

#[test]
fn many_actions_or_much_spending_ask_once_about_all() {
    let rig = Rig::new();
    for (list, tool, expected) in [
        ("$.s1.hits[:3]", "act", Runs),
        ("$.s1.hits[:4]", "act", Asks(4)),
        ("$.s1.hits", "look", Runs),
        ("$.s1.hits[:5]", "draw", Runs),
        ("$.s1.hits[:6]", "draw", Asks(6)),
    ] {
        let plan = plan(&[step("s1", "look", ""), each(list, tool)]);
        assert_eq!(fate(&rig, &[plan]), expected, "{tool} over {list}");
    }
}

#[test]
fn spending_is_counted_over_the_turn_and_asked_about_once() {
    let draws: Vec<Value> = (1..=8).map(|n| step(&format!("s{n}"), "draw", "")).collect();
    let asked_at = |moment| match moment {
        Moment::Event(Event::Confirm { step, .. }) => Some(step),
        _ => None,
    };
    let moments = Rig::new().turn("c", &[plan(&draws)], Answer::Once);
    assert_eq!(moments.into_iter().filter_map(asked_at).collect::<Vec<_>>(), ["s6"]);
}

#[test]
fn a_field_that_the_planner_named_is_no_handle() {
    let from = json!([{"path": "$.s1.hits[0].snippet"}]);
    let pick = json!({"id": "s2", "tool": "pick", "args": {"from": from, "want": "one"}});
    let plan = plan(&[step("s1", "look", ""), pick, step("x", "act", "$.s2.path")]);
    assert_eq!(fate(&Rig::new(), &[plan]), Asks(1));
}

#[test]
fn a_question_gives_every_reason_that_always_would_lift() {
    let mut many = each("$.s1.hits", "act");
    many["args"]["on"] = "$.item.snippet".into();
    let moments = Rig::new().turn("c", &[plan(&[step("s1", "look", ""), many])], Answer::No);
    let why = moments.into_iter().find_map(|moment| match moment {
        Moment::Event(Event::Confirm { why, .. }) => Some(why),
        _ => None,
    });
    assert_eq!(
        why.unwrap(),
        "This acts on 6 things at once. This passes on text that came from look."
    );
}
