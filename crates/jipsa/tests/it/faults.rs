//! What `cargo xtask soak` found, each in a form that is quick to check.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use jipsa_testkit::{Run, Sandbox, Say, Served, peers, studio};
use serde_json::{Value, json};

use crate::{sandbox, with_model};

const DATABASE: &str = ".jipsa/jipsa.db";
const PAGE: usize = 4096;

fn conversations(user: &Sandbox) -> Value {
    user.run(&["conversations", "list", "--json"]).exits(0).json()["conversations"].take()
}

/// Changes the database's bytes, and returns them.
fn spoil(user: &Sandbox, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = fs::read(user.path(DATABASE)).unwrap();
    change(&mut bytes);
    user.write(DATABASE, &bytes);
    bytes
}

fn place(bytes: &[u8], text: &str) -> usize {
    bytes.windows(text.len()).rposition(|it| it == text.as_bytes()).unwrap()
}

/// A user with a server whose tool `get` is allowed, and does as `tool` says.
fn with_tool(mut tool: Value, replies: Vec<Say>) -> (Sandbox, impl Drop) {
    let (user, model) = with_model(replies);
    tool["name"] = "get".into();
    let mut server = peers::scripted(&user, "s", json!({"tools": [tool]}));
    server["permissions"] = json!({"*": "allow"});
    user.use_servers(json!({"s": server}));
    (user, model)
}

#[test]
fn a_damaged_database_is_kept_aside_each_time_and_work_goes_on() {
    let user = sandbox();
    let junk = ["this is no database ", "nor is this "].map(|text| text.repeat(500));
    for (number, junk) in (1..).zip(&junk) {
        user.write(DATABASE, junk);
        user.ask("go to github", &["-c", "c"]).exits(1).says(&format!("jipsa.db.damaged-{number}"));
    }
    assert_eq!([1, 2].map(|number| user.read(format!("{DATABASE}.damaged-{number}"))), junk);
    assert_eq!(user.opened(), [""; 0]);
    user.ask("go to github", &["-c", "c"]).exits(0);
    user.run(&["doctor"]).says("jipsa.db.damaged-2");
}

#[test]
fn one_bad_page_costs_only_its_own_turns() {
    let long = |number| format!("reply {number} {}", "and so on ".repeat(100));
    let (user, _model) = with_model((0..8).map(|n| Say::json(json!({"say": long(n)}))));
    (0..6).for_each(|_| drop(user.ask("tell me more", &["-c", "c"]).exits(0)));
    let damaged = spoil(&user, |bytes| {
        let page = place(bytes, "reply 3") / PAGE;
        bytes[page * PAGE..][..PAGE].fill(0xff);
    });
    user.run(&["doctor", "--json"]).exits(1).says("database_damaged");
    assert!(fs::read(user.path(format!("{DATABASE}.damaged-1"))).unwrap() == damaged);
    assert_eq!(conversations(&user)[0]["turns"], 5);
    user.ask("tell me more", &["-c", "c"]).exits(0);
    assert_eq!(conversations(&user)[0]["turns"], 6);
}

#[test]
fn a_record_that_cannot_be_read_is_reported_and_stops_no_turn() {
    for (at, byte, why) in [(0, b'?', "is garbled"), (11, b'9', "newer Jipsa")] {
        let user = sandbox();
        user.ask("go to github", &["-c", "c"]).exits(0);
        for name in ["morning", "evening"] {
            user.run(&["routines", "save", name, "-c", "c"]).exits(0);
        }
        spoil(&user, |bytes| {
            for record in [
                r#"{"version":0,"name":"morning""#,
                r#"{"version":1,"sentence":"go to github","order":{"sentence":"go to github"},"attachments":[],"follows":0,"source":"rules","exposed":false,"plan":{"steps":[{"#,
            ] {
                let start = place(bytes, record);
                bytes[start + at] = byte;
            }
        });
        user.ask("go to google", &["-c", "c"]).exits(0).says("#1").says(why);
        user.run(&["routines", "list"]).exits(0).says("evening").says("morning").says(why);
        user.ask("morning", &[]).exits(1).says(why);
        user.run(&["routines", "remove", "morning"]).exits(0);
    }
}

#[test]
fn a_garbled_log_entry_is_reported_beside_the_others() {
    let user = sandbox();
    user.ask("go to walrus.com", &[]).exits(0);
    user.ask("go to heron.com", &[]).exits(0);
    spoil(&user, |bytes| {
        let start = place(bytes, r#"{"url":"https://walrus"#);
        bytes[start] = b'?';
    });
    user.run(&["log"]).exits(0).says("#1 is garbled").says("heron.com");
}

#[test]
fn garbled_pins_are_reported_and_never_taken_for_a_first_listing() {
    let (user, _model) = with_tool(json!({}), Vec::new());
    user.run(&["call", "s/get"]).exits(0);
    spoil(&user, |bytes| {
        let start = place(bytes, r#"get":""#);
        bytes[start + 3] = b'?';
    });
    user.run(&["call", "s/get"]).exits(1).says("garbled").says(r#"jipsa tools --accept "s""#);
    user.run(&["tools", "--accept", "s"]).exits(0);
    user.run(&["call", "s/get"]).exits(0);
}

#[test]
fn a_conversation_s_garbled_choice_of_servers_is_reported_by_its_name() {
    let user = sandbox();
    user.ask("go to github", &["-c", "walrus"]).exits(0);
    let store = jipsa_store::Store::of(&jipsa_store::Home::at(&user.path(".jipsa")).unwrap());
    store.choose_servers("walrus", Some(&["video".into()])).unwrap();
    drop(store);
    spoil(&user, |bytes| {
        let start = place(bytes, r#"["video"]"#);
        bytes[start] = b'?';
    });
    user.run(&["conversations", "list"]).exits(1).says("walrus is garbled");
    user.run(&["conversations", "remove", "walrus"]).exits(0);
    assert_eq!(conversations(&user), json!([]));
}

#[test]
fn a_newer_home_is_refused_even_by_commands_that_need_no_database() {
    const VERSION: usize = 63;
    let user = sandbox();
    user.ask("go to github", &[]).exits(0);
    user.write(".jipsa/config.toml", "a_later_setting = true");
    user.write("Documents/note.txt", "note");
    let newer = spoil(&user, |bytes| bytes[VERSION] += 1);
    let entries = || user.path(".jipsa").read_dir().unwrap().count();
    let before = entries();
    for line in ["index Documents", "servers add s https://s.example", "token", "serve --port 0"] {
        user.run(&Vec::from_iter(line.split(' '))).exits(1).says("newer Jipsa");
    }
    assert!(entries() == before && fs::read(user.path(DATABASE)).unwrap() == newer);
}

#[test]
fn a_rotation_that_fails_half_way_leaves_the_token_as_it_was() {
    let user = sandbox();
    let token = user.run(&["token"]).exits(0).stdout;
    let digest = || fs::read(user.path(".jipsa/mcp-token.sha256")).unwrap();
    let (before, lock) = (digest(), user.path(".jipsa/secrets.json.lock"));
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
    user.run(&["token", "--rotate"]).exits(1);
    assert_ne!(digest(), before, "the new token is valid before it is stored");
    assert_eq!((user.run(&["token"]).exits(0).stdout, digest()), (token, before));
}

#[test]
fn a_broken_server_list_stops_only_what_needs_it() {
    let user = sandbox();
    user.write(".jipsa/mcp.json", "{\"mcpServers\": {");
    user.write("Documents/note.txt", "zebra");
    user.run(&["index", "Documents", "--words-only"]).exits(0);
    user.run(&["search", "zebra"]).exits(0).says("note.txt");
    Served::start(&user);
    for line in ["tools", "servers list", "call s/get", "grants", "doctor"] {
        user.run(&Vec::from_iter(line.split(' '))).exits(1).says("mcp.json");
    }
}

#[test]
fn a_deeply_nested_result_leaves_its_conversation_readable() {
    let text = "[".repeat(125) + &"]".repeat(125);
    let tool = json!({"result": {"content": [{"type": "text", "text": text}]}});
    let replies =
        [json!({}), json!({"again": "$.t1.s1.text"})].map(|it| Say::plan(&[("s/get", it)]));
    let (user, _model) = with_tool(tool, replies.into());
    user.ask("fetch it", &["-c", "c"]).exits(0);
    let second = user.ask("hand it back", &["-c", "c"]).exits(0);
    assert_eq!(second.events("call")[0]["args"]["again"], text);
}

#[test]
fn a_plan_that_would_exhaust_the_stack_or_the_memory_is_refused() {
    let brackets = format!("$.ctx[?{}@{}]", "(".repeat(50_000), ")".repeat(50_000));
    let nested = (0..120).fold(json!(0), |inner, _| json!([inner]));
    for (value, refusal) in [
        (json!(brackets), "selectors at most"),
        (nested, "100 deep"),
        (json!("{{$.ctx.today}}".repeat(1_001)), "1000 references"),
        (json!("{{$.ctx.attachments[0].text}}".repeat(1_000)), "128 MB"),
    ] {
        let plan = Say::plan(&[("s/get", json!({"on": value}))]);
        let (user, _model) = with_tool(json!({}), vec![plan; 3]);
        user.write("book.txt", "word ".repeat(1_000_000));
        let run = user.ask("pass it on", &["--attach", "book.txt"]).exits(1).says(refusal);
        assert_eq!(run.calls(), [""; 0]);
    }
}

#[test]
fn endless_input_is_refused() {
    let user = sandbox();
    for line in ["mcp", "chat", "search -", "servers import -", "setup --provider groq --key-stdin"]
    {
        let mut command = user.command(&Vec::from_iter(line.split(' ')));
        command.env("JIPSA_MODEL_URL", "http://127.0.0.1:0");
        let output = command.stdin(File::open("/dev/zero").unwrap()).output().unwrap();
        Run::from(output).exits(1).says("the limit is");
    }
    user.write("book.txt", "word ".repeat(1_500_000));
    user.ask("compare these", &["--attach", "book.txt"].repeat(5)).exits(1).says("32 MB");
}

#[test]
fn received_files_stay_however_old_and_large() {
    let image = json!({"type": "image", "mimeType": "image/png", "data": studio::PNG_BASE64});
    let (user, _model) = with_tool(json!({"result": {"content": [image]}}), Vec::new());
    let [oldest, older] = [1, 2].map(|day| {
        let path = user.write(format!(".jipsa/received/{day}.bin"), "");
        let file = File::options().write(true).open(&path).unwrap();
        file.set_len(600 << 20).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + day * Duration::from_hours(24)).unwrap();
        path
    });
    let result = user.run(&["call", "s/get", "--json"]).exits(0).json();
    assert_eq!(fs::read(result["files"][0].as_str().unwrap()).unwrap(), studio::PNG);
    assert_eq!((oldest.exists(), older.exists()), (true, true));
}
