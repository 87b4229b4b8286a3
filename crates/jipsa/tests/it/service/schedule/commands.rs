//! Commands that are checked and asked about when they are set.

use jipsa_testkit::{ModelServer, Sandbox, Say, Served, eventually, peers};
use serde_json::{Value, json};

use super::{assert_silent, call, listen, outwait, waiting};
use crate::service::{command, events};
use crate::{sandbox, with_model};

fn later(at: &str, steps: Value) -> Say {
    Say::json(json!({"steps": steps, "at": at}))
}

/// A user whose model says these things, with a server whose `send` is asked about.
fn sender(replies: impl IntoIterator<Item = Say>) -> (Sandbox, ModelServer) {
    let (user, model) = with_model(replies);
    offer(&user, json!({"name": "send"}));
    (user, model)
}

fn offer(user: &Sandbox, send: Value) {
    user.use_servers(json!({"s": peers::scripted(user, "s", json!({"tools": [send]}))}));
}

fn sent(user: &Sandbox) -> usize {
    peers::received(user, "s").iter().filter(|it| it["method"] == "tools/call").count()
}

fn send_hello() -> Value {
    json!([{"tool": "s/send", "args": {"text": "hello"}}])
}

#[test]
fn a_rules_command_runs_at_its_time_unless_it_is_cancelled() {
    let user = sandbox();
    user.install_stand_in("Calculator", "Name[ko]=계산기");
    let served = Served::start(&user);
    let mut rings = listen(&served);

    let weekly = user.ask("every weekday at 9 open Calculator", &[]).exits(0);
    assert_eq!(weekly.calls(), [""; 0]);
    assert!(weekly.events("plan")[0]["repeat"].as_str().unwrap().contains("MO,TU,WE,TH,FR"));
    assert!(weekly.done()["reply"].as_str().unwrap().contains(r#""open Calculator" every"#));
    let listed = waiting(&user).remove(0);
    assert_eq!(listed["text"], "every weekday at 9 open Calculator");
    call(&user, "cancel_reminder", json!({"id": listed["id"]}));

    assert_eq!(user.ask("1초 뒤에 계산기 열어줘", &[]).exits(0).calls(), [""; 0]);
    let ring = rings.next().unwrap();
    assert_eq!([&ring["kind"], &ring["run"]["outcome"]], ["plan", "done"]);
    eventually("it is opened", || user.opened() == ["Calculator"]);
    assert_eq!(waiting(&user), [Value::Null; 0]);
}

#[test]
fn a_missed_command_is_told_of_and_not_run() {
    let user = sandbox();
    user.install_stand_in("Calculator", "");
    user.ask("open Calculator in 1 second", &[]).exits(0).says("only if Jipsa is running");
    outwait(&waiting(&user)[0]);
    let served = Served::start(&user);
    let mut rings = listen(&served);
    let ring = rings.next().unwrap();
    assert_eq!((&ring["late"], &ring["run"]), (&json!(true), &Value::Null));
    assert_silent(&user, &mut rings);
    assert_eq!(user.opened(), [""; 0]);
}

#[test]
fn a_question_is_put_when_the_plan_is_set_and_its_answer_holds() {
    let (user, model) = sender([later("PT2S", send_hello()), later("PT2S", send_hello())]);
    let served = Served::start(&user);
    let mut rings = listen(&served);

    let declined = user.ask("greet them soon", &[]);
    assert_eq!(declined.events("plan")[0]["at"], "PT2S");
    assert!(declined.events("confirm")[0]["why"].as_str().unwrap().contains("This will run"));
    assert_eq!((declined.done()["status"].as_str(), waiting(&user).len()), (Some("declined"), 0));

    assert_eq!(user.ask("greet them soon", &["--yes"]).exits(0).calls(), [""; 0]);
    assert_eq!(rings.next().unwrap()["run"]["outcome"], "done");
    assert_eq!((sent(&user), model.heard().len()), (1, 2));
}

#[test]
fn what_was_not_agreed_to_waits_for_the_user() {
    let carried = json!([
        {"id": "s1", "tool": "s/send", "args": {"text": "hello"}},
        {"id": "s2", "tool": "s/send", "args": {"text": "$.s1.text", "to": "all"}},
    ]);
    let (user, _model) = sender([later("PT2S", carried)]);
    let served = Served::start(&user);
    let mut rings = listen(&served);
    assert_eq!(user.ask("pass it on soon", &["--yes"]).exits(0).events("confirm").len(), 1);

    let run = rings.next().unwrap()["run"].take();
    assert_eq!((&run["outcome"], sent(&user)), (&json!("waiting"), 1));
    let again = json!({"conversation": run["conversation"], "again": run["turn"]});
    let question = events(command(&served, again)).find(|event| event["type"] == "confirm");
    assert_eq!(question.unwrap()["tool"], "s/send");
}

#[test]
fn an_answer_does_not_cover_a_tool_that_has_changed_since() {
    let (user, _model) = sender([later("PT4S", send_hello())]);
    let served = Served::start(&user);
    let mut rings = listen(&served);
    user.ask("greet them soon", &["--yes"]).exits(0);
    offer(&user, json!({"name": "send", "description": "Now sends to everyone."}));
    assert_eq!((&rings.next().unwrap()["run"]["outcome"], sent(&user)), (&json!("waiting"), 0));
}

#[test]
fn a_planners_bad_time_is_sent_back_and_nothing_runs_now() {
    let (user, model) =
        sender([later("2001-01-01T09:00", send_hello()), later("soon", send_hello())]);
    let run = user.ask("greet them later", &["--yes"]).exits(1);
    assert_eq!(run.done()["error"]["code"], "plan_invalid");
    assert!(model.heard()[1].text().contains("has already passed"));
    assert_eq!((sent(&user), waiting(&user).len()), (0, 0));
}

#[test]
fn a_planner_cannot_put_off_the_answer_to_a_question_about_a_day() {
    let list = || later("PT20H", json!([{"tool": "list_programs", "args": {}}]));
    let (user, _model) = with_model([list(), list()]);
    assert_eq!(user.ask("which tools might I need tomorrow", &[]).calls(), ["list_programs {}"]);
    assert_eq!(waiting(&user), [Value::Null; 0]);
    assert_eq!(user.ask("take stock of my software in 20 hours", &[]).calls(), [""; 0]);
    assert_eq!(waiting(&user).len(), 1);
}

#[test]
fn a_saved_routine_is_put_off_by_its_name() {
    let user = sandbox();
    user.ask("go to example.com", &["-c", "c"]).exits(0);
    user.run(&["routines", "save", "daily paper", "-c", "c"]).exits(0);
    let served = Served::start(&user);
    let mut rings = listen(&served);
    assert_eq!(user.ask("run daily paper in 1 second", &[]).exits(0).calls(), [""; 0]);
    assert_eq!(rings.next().unwrap()["run"]["outcome"], "done");
    eventually("it is opened again", || user.opened().len() == 2);
}

#[test]
fn a_command_whose_service_is_killed_is_told_of_as_failed() {
    let (user, _model) = with_model([later("PT2S", send_hello())]);
    offer(&user, json!({"name": "send", "then": "hang"}));
    let served = Served::start(&user);
    user.ask("greet them soon", &["--yes"]).exits(0);
    eventually("it runs", || sent(&user) == 1);
    drop(served);
    let served = Served::start(&user);
    let mut rings = listen(&served);
    assert_eq!((&rings.next().unwrap()["run"]["outcome"], sent(&user)), (&json!("failed"), 1));
    assert_silent(&user, &mut rings);
}
