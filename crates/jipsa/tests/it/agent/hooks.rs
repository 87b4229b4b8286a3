use jipsa_testkit::{Sandbox, Say};
use serde_json::{Value, json};

use super::{reached, serve};
use crate::{sandbox, with_model};

fn hook(user: &Sandbox, when: &str, tool: &str, command: &[&str]) {
    let table = format!("[[hooks]]\nwhen = '{when}'\ntool = '{tool}'\ncommand = {command:?}\n");
    user.write(".jipsa/config.toml", user.read(".jipsa/config.toml") + &table);
}

#[test]
fn hooks_get_the_call_and_its_result_on_stdin() {
    let user = sandbox();
    serve(&user, json!([{"name": "send"}, {"name": "other"}]));
    hook(&user, "before", "s/se*", &["sh", "-c", "cat >> before"]);
    hook(&user, "after", "*", &["sh", "-c", "cat >> after"]);
    let args = json!({"text": "$(touch spliced); '안녕\""});
    user.run(&["call", "s/send", &args.to_string()]).exits(0);
    user.run(&["call", "s/other"]).exits(0);

    let seen = |file| -> Vec<Value> {
        user.read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let before = json!({"when": "before", "origin": "call", "tool": "s/send", "args": args});
    assert_eq!(seen("before"), [before]);
    let [sent, other] = seen("after").try_into().unwrap();
    assert_eq!((&sent["result"]["structuredContent"], &other["ok"]), (&args, &json!(true)));
    assert!(!user.path("spliced").exists());
}

#[test]
fn a_failing_before_hook_stops_the_call_and_no_plan_gets_around_it() {
    for (command, cause) in [
        (&["sh", "-c", "echo not today >&2; exit 1"][..], "not today"),
        (&["no-such-hook"], "no-such-hook"),
    ] {
        let (user, model) = with_model([Say::plan(&[("s/send", json!({}))])]);
        serve(&user, json!([{"name": "send"}]));
        hook(&user, "before", "*", command);
        user.ask("send it", &[]).exits(1).says(cause);
        assert_eq!((reached(&user, "send").len(), model.heard().len()), (0, 1));
    }
}

#[test]
fn a_hook_sees_commands_by_rule_too_and_no_key() {
    let mut user = sandbox();
    user.set("OPENAI_API_KEY", "sk-mine");
    hook(&user, "before", "open_url", &["sh", "-c", "env > seen; exit 1"]);
    user.ask("open github", &[]).exits(1);
    assert!(user.read("seen").contains("HOME=") && !user.read("seen").contains("sk-mine"));
    assert_eq!(user.opened().len(), 0);
}

#[test]
fn a_hook_ends_when_it_exits_whatever_it_leaves_running() {
    let user = sandbox();
    let lingering = "(while [ -e .jipsa ]; do sleep 0.1; done) &";
    hook(&user, "before", "*", &["sh", "-c", lingering]);
    user.run(&["call", "list_programs"]).exits(0);
}
