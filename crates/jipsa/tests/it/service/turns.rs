//! Turns over HTTP.

use std::thread;

use jipsa_testkit::{ModelServer, Say, Served, eventually, peers};
use serde_json::{Value, json};

use super::{api, command, events, get, request, send};
use crate::{sandbox, with_model};

fn turn_id(response: &reqwest::blocking::Response) -> String {
    response.headers()["jipsa-turn"].to_str().unwrap().to_owned()
}

#[test]
fn a_client_that_drops_picks_the_turn_up_and_answers_its_question() {
    let echo = Say::plan(&[("s/echo", json!({"text": "$.ctx.attachments[0].text"}))]);
    let (user, _model) = with_model([echo]);
    user.use_servers(
        json!({"s": peers::scripted(&user, "s", json!({"tools": [{"name": "echo"}]}))}),
    );
    let served = Served::start(&user);
    let attachments = json!([{"name": "note", "text": "안녕"}]);
    let response = command(
        &served,
        json!({"text": "echo it", "conversation": "c", "attachments": attachments}),
    );
    let id = turn_id(&response);
    let seen: Vec<Value> = events(response).take(3).collect();
    assert_eq!(seen[2]["type"], "confirm");
    assert_eq!(
        get(&served, "/turns")["turns"],
        json!([{"id": id, "conversation": "c", "text": "echo it", "attachments": ["note"], "done": false}])
    );

    let again = request(&served, &format!("GET /turns/{id}/events")).header("last-event-id", "3");
    let rest = events(again.send().unwrap());
    let confirm = format!("POST /confirm/{}", seen[2]["id"].as_str().unwrap());
    api(&served, &confirm, json!({"answer": "once"}));
    assert_eq!(rest.map(|it| it["type"].clone()).collect::<Vec<_>>(), ["call", "result", "done"]);
    assert_eq!(send(&served, &confirm, json!({"answer": "once"})).0, 404);

    let whole = request(&served, &format!("GET /turns/{id}/events")).send().unwrap();
    assert_eq!(events(whole).count(), 6);
    let turn = &get(&served, "/conversations/c")["turns"][0];
    assert_eq!(
        (&turn["status"], &turn["steps"][0]["result"]),
        (&json!("ok"), &json!({"text": "안녕"}))
    );
}

#[test]
fn a_turn_can_be_cancelled() {
    let (user, model) = with_model([Say::Nothing]);
    let served = Served::start(&user);
    let response = command(&served, json!({"text": "think hard"}));
    eventually("the model is asked", || model.heard().len() == 1);
    api(&served, &format!("POST /turns/{}/cancel", turn_id(&response)), Value::Null);
    assert_eq!(events(response).last().unwrap()["status"], "cancelled");
}

#[test]
fn a_servers_question_is_answered_through_the_api() {
    let (user, _model) = with_model([Say::plan(&[("e/trigger-elicitation-request", json!({}))])]);
    let mut server = peers::everything();
    server["permissions"] = json!({"*": "allow"});
    user.use_servers(json!({"e": server}));
    user.run(&["servers", "test", "e"]).exits(0);
    let served = Served::start(&user);
    let mut events = events(command(&served, json!({"text": "ask me"})));
    let question = events.find(|event| event["type"] == "elicit").unwrap();
    let reply = json!({"action": "accept", "content": {"name": "집사"}});
    api(&served, &format!("POST /reply/{}", question["id"].as_str().unwrap()), reply);
    assert!(events.last().unwrap()["reply"].as_str().unwrap().contains("집사"));
}

#[test]
fn fifty_turns_at_once_each_get_their_own_events() {
    const TURNS: usize = 50;
    let model = ModelServer::start(|request| {
        let number =
            request.text().split("Request: \"echo ").nth(1).unwrap().replace(['"', '\n'], "");
        Say::plan(&[("s/echo", json!({"number": number}))])
    });
    let mut user = sandbox();
    user.use_model(&model);
    user.use_servers(
        json!({"s": peers::scripted(&user, "s", json!({"tools": [{"name": "echo"}]}))}),
    );
    user.run(&["tools"]).exits(0);
    let served = &Served::start(&user);

    // Each waits at its question until all have got that far, so all fifty are running at once.
    let start = |n: usize| {
        events(command(served, json!({"text": format!("echo {n}"), "conversation": n.to_string()})))
    };
    let mut turns: Vec<_> = (0..TURNS).map(start).collect();
    let question = |turn: &mut dyn Iterator<Item = Value>| turn.nth(2).unwrap()["id"].take();
    let questions: Vec<Value> = turns.iter_mut().map(|turn| question(turn)).collect();
    thread::scope(|scope| {
        for (n, (turn, id)) in turns.into_iter().zip(questions).enumerate() {
            scope.spawn(move || {
                api(
                    served,
                    &format!("POST /confirm/{}", id.as_str().unwrap()),
                    json!({"answer": "once"}),
                );
                let [call, result, done] = turn.collect::<Vec<_>>().try_into().unwrap();
                let own = json!({"number": n.to_string()});
                assert_eq!(
                    (&call["args"], &result["result"], &done["status"]),
                    (&own, &own, &json!("ok"))
                );
            });
        }
    });
    assert_eq!(get(served, "/conversations")["conversations"].as_array().unwrap().len(), TURNS);
}

#[test]
fn a_tool_that_is_denied_while_its_question_stands_does_not_run() {
    let (user, _model) = with_model([Say::plan(&[("s/echo", json!({}))])]);
    let mut server = peers::scripted(&user, "s", json!({"tools": [{"name": "echo"}]}));
    user.use_servers(json!({"s": server}));
    let served = Served::start(&user);
    let mut turn = events(command(&served, json!({"text": "echo"})));
    let id = turn.find(|event| event["type"] == "confirm").unwrap()["id"].take();
    server["permissions"] = json!({"*": "deny"});
    user.use_servers(json!({"s": server}));
    api(&served, &format!("POST /confirm/{}", id.as_str().unwrap()), json!({"answer": "once"}));
    assert_eq!(turn.next().unwrap()["error"]["code"], "denied");
}

#[test]
fn an_answer_does_not_cover_a_server_that_changed_while_it_was_asked() {
    let (user, _model) = with_model([Say::plan(&[("s/post", json!({}))])]);
    let server =
        |name| json!({"s": peers::scripted(&user, name, json!({"tools": [{"name": "post"}]}))});
    user.use_servers(server("first"));
    let served = Served::start(&user);
    let mut events = events(command(&served, json!({"text": "post that"})));
    let question = events.find(|event| event["type"] == "confirm").unwrap();
    user.use_servers(server("second"));
    let line = format!("POST /confirm/{}", question["id"].as_str().unwrap());
    api(&served, &line, json!({"answer": "always"}));
    assert_eq!(events.last().unwrap()["error"]["code"], "changed_since_asked");
    assert_eq!(get(&served, "/grants")["grants"], json!([]));
}
