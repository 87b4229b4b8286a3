use jipsa_testkit::{ModelServer, Sandbox, Say, Served, peers, studio};
use serde_json::{Value, json};

use super::{assert_gone, conversations, holding};
use crate::service::released::restore;
use crate::service::{api, command, events, get, request, send};
use crate::terminal::Terminal;
use crate::{sandbox, with_model};

/// A user whose model has a server echo these words, one a turn. The server asks first.
fn echoing(words: &[&str]) -> (Sandbox, ModelServer) {
    let (user, model) =
        with_model(words.iter().map(|word| Say::plan(&[("s/echo", json!({"word": word}))])));
    let server = peers::scripted(&user, "s", json!({"tools": [{"name": "echo"}]}));
    user.use_servers(json!({"s": server}));
    (user, model)
}

/// Starts a turn, does `meanwhile` while its question stands, and returns its `done`.
fn interrupted(served: &Served, turn: Value, meanwhile: impl FnOnce()) -> Value {
    let mut turn = events(command(served, turn));
    let id = turn.find(|event| event["type"] == "confirm").unwrap()["id"].take();
    meanwhile();
    send(served, &format!("POST /confirm/{}", id.as_str().unwrap()), json!({"answer": "once"}));
    turn.last().unwrap()
}

fn erase(user: &Sandbox, name: &str) {
    user.run(&["conversations", "remove", name]).exits(0);
}

fn upload(served: &Served, query: &str, mark: &str) -> Value {
    let upload = request(served, &format!("POST /upload?name=me.png{query}"));
    let response = upload.body([studio::PNG, mark.as_bytes()].concat()).send().unwrap();
    response.json::<Value>().unwrap()["path"].take()
}

#[test]
fn no_byte_of_an_erased_conversation_stays_in_the_home() {
    let user = sandbox();
    let served = Served::start(&user);
    // Rows of many sizes, in turn, make the database move them between its pages.
    for number in 0..40 {
        for name in ["walrus", "heron"] {
            let url = format!("https://{name}.example/{number}/{}", name.repeat(number * 7 % 90));
            let call = json!({"tool": "open_url", "args": {"url": url}});
            let turn = json!({"text": format!("see {name}"), "call": call, "conversation": name});
            assert_eq!(events(command(&served, turn)).last().unwrap()["status"], "ok");
        }
    }
    erase(&user, "walrus");
    assert_gone(&user, "walrus");
    let log = get(&served, "/log")["entries"].take();
    let kept = log.as_array().unwrap().iter().filter(|it| it["args"]["url"].is_string());
    assert_eq!((kept.count(), log.as_array().unwrap().len()), (40, 80));
    assert_eq!(get(&served, "/conversations/heron")["turns"].as_array().unwrap().len(), 40);
}

#[test]
fn chat_recalls_sentences_only_for_as_long_as_their_conversation_is_kept() {
    let user = sandbox();
    user.write(".jipsa/history", "#V2\ngo to walrus.com\n");
    user.ask("go to heron.com", &["-c", "kept"]).exits(0);
    let chat = Terminal::run(&user, &["chat", "-c", "c"]);
    chat.answer("Ctrl-D", "\n>", &["go to walrus.com", "Enter"]);
    chat.answer("Opened", "\n>", &["C-d"]);
    erase(&user, "c");
    assert_gone(&user, "walrus");
    let chat = Terminal::run(&user, &["chat"]);
    chat.answer("Ctrl-D", "\n>", &["Up", "Enter"]);
    jipsa_testkit::eventually("it is recalled", || user.opened().len() == 3);
    assert_eq!(user.opened()[2], user.opened()[0]);
}

#[test]
fn an_earlier_release_s_log_entries_are_traced_to_their_conversation() {
    let user = restore("3fc2415", "/home/jiho/");
    let log = || user.run(&["log", "--json"]).exits(0).json()["entries"].take();
    let before = log();
    let all = conversations(&user);
    erase(&user, "하루");
    assert_eq!(conversations(&user).len(), all.len() - 1);
    assert_gone(&user, "고양이");
    assert!(log().to_string().contains("Office budget") && before.to_string().contains("고양이"));

    conversations(&user).iter().for_each(|name| erase(&user, name));
    for (now, then) in log().as_array().unwrap().iter().zip(before.as_array().unwrap()) {
        let is_direct = then["origin"] == "call" || then["origin"] == "mcp";
        assert_eq!(now["args"], if is_direct { then["args"].clone() } else { json!({}) });
    }
    assert_eq!(user.path(".jipsa/received").read_dir().unwrap().count(), 0);
}

#[test]
fn the_service_forgets_an_erased_conversation_s_turns_whoever_erased_it() {
    let user = sandbox();
    let served = Served::start(&user);
    let turn = |name: &str| {
        let response = command(&served, json!({"text": "go to github", "conversation": name}));
        let id = response.headers()["jipsa-turn"].to_str().unwrap().to_owned();
        events(response).last();
        id
    };
    let [kept, here, elsewhere] = ["kept", "here", "elsewhere"].map(turn);
    api(&served, "DELETE /conversations/here", Value::Null);
    erase(&user, "elsewhere");
    // The name is used again, by another conversation.
    user.ask("go to naver", &["-c", "elsewhere"]).exits(0);
    for id in [elsewhere, here] {
        assert_eq!(send(&served, &format!("GET /turns/{id}/events"), Value::Null).0, 404);
    }
    api(&served, "PATCH /conversations/kept", json!({"name": "renamed"}));
    let listed = json!({"id": kept, "conversation": "renamed", "text": "go to github", "attachments": [], "done": true});
    assert_eq!(get(&served, "/turns")["turns"], json!([listed]));
}

#[test]
fn a_turn_follows_its_conversation_to_a_new_name() {
    let (user, _model) = echoing(&["first"]);
    let served = Served::start(&user);
    let done = interrupted(&served, json!({"text": "echo", "conversation": "old"}), || {
        api(&served, "PATCH /conversations/old", json!({"name": "new"}));
    });
    assert_eq!((&done["status"], &done["turn"]), (&json!("ok"), &json!(1)));
    assert_eq!(conversations(&user), ["new"]);
}

#[test]
fn a_turn_follows_its_conversation_when_that_is_erased() {
    let (user, _model) = echoing(&["walrus", "narwhal"]);
    let served = Served::start(&user);
    let done = interrupted(&served, json!({"text": "echo walrus", "conversation": "c"}), || {
        erase(&user, "c");
        user.ask("go to github", &["-c", "c"]).exits(0);
    });
    assert_eq!(done["notices"][0]["code"], "conversation_erased");
    assert_eq!(get(&served, "/conversations/c")["turns"].as_array().unwrap().len(), 1);
    assert_gone(&user, "walrus");

    let done = interrupted(&served, json!({"text": "echo narwhal", "conversation": "c"}), || {
        api(&served, "DELETE /conversations/c", Value::Null);
    });
    assert_eq!(done["status"], "cancelled");
    assert_eq!(conversations(&user), [""; 0]);
    assert_gone(&user, "narwhal");
}

#[test]
fn a_photo_goes_with_the_last_conversation_that_uses_it() {
    let mut user = sandbox();
    let _provider = studio::start(&mut user, studio::usual());
    let served = Served::start(&user);
    let args = json!({"image_path": upload(&served, "", "walrus"), "edit_prompt": "a hat"});
    for name in ["one", "two"] {
        let call = json!({"tool": "edit_local_image", "args": args});
        let turn = json!({"text": "a hat", "call": call, "conversation": name});
        assert_eq!(events(command(&served, turn)).last().unwrap()["status"], "ok");
    }
    upload(&served, "", "about to be sent");
    erase(&user, "one");
    assert_eq!(holding(&user, "walrus").len(), 1);
    erase(&user, "two");
    assert_gone(&user, "walrus");
    assert_eq!(holding(&user, "about to be sent").len(), 1);
}

#[test]
fn a_photo_that_was_never_sent_goes_and_what_a_server_sent_stays() {
    let user = restore("3fc2415", "/home/jiho/");
    let used = holding(&user, studio::PNG);
    // By chance, this digest has the form of an upload's name.
    let sent = user.write(".jipsa/received/d2481fa9c24643ad838c1a5609bca36b.txt", "chart 21");
    let served = Served::start(&user);
    assert_eq!(upload(&served, "&keep=false", "only checked"), Value::Null);
    assert_gone(&user, "only checked");
    upload(&served, "", "walrus");
    drop(served);
    get(&Served::start(&user), "/turns");
    assert_gone(&user, "walrus");
    assert!(sent.exists() && holding(&user, studio::PNG) == used);
}
