//! A server's secrets stay out of what Jipsa prints, logs and tells a model.

use jipsa_testkit::{Run, Say, peers};
use serde_json::json;

use super::{call, error_response, with_token};
use crate::{sandbox, with_model};

#[track_caller]
fn hides(run: Run, secret: &str) -> Run {
    let said = format!("{}{}", run.stdout, run.stderr);
    assert!(!said.contains(secret), "{said}");
    run.says("***")
}

#[test]
fn an_issued_token_is_hidden_whether_it_is_new_or_stored() {
    let user = sandbox();
    let page = json!({"status": 500, "body": "bad {authorization}"});
    let _remote =
        with_token(&user, json!({"http": [error_response(200, "bad {authorization}"), page]}));
    for _ in 0..2 {
        hides(call(&user, "s/t", json!({})).exits(1).says("bad Bearer"), "issued-token");
    }
}

#[test]
fn a_key_is_hidden_wherever_its_server_repeats_it() {
    let key = "k3y-of-mine";
    let (user, model) = with_model([Say::plan(&[("s/good", json!({}))])]);
    let said = format!("postgres has {key}");
    let tools = json!([
        {"name": "good", "description": said, "status": said, "result": {"content": [said]}},
        {"name": "bad", "result": {"isError": true, "structuredContent": {"why": [said]}}},
    ]);
    let mut server = peers::scripted(&user, "s", json!({"tools": tools, "instructions": said}));
    server["env"] = json!({"API_KEY": key, "PASSWORD": "postgres"});
    let off = json!({"command": "x", "args": ["--token", "another-one"], "disabled": true});
    user.use_servers(json!({"s": server, "off": off}));

    hides(user.run(&["servers", "test", "--json", "s"]).exits(0), key);
    let turn = hides(user.ask("use the good one", &["--yes"]).exits(0), key);
    assert_eq!(turn.events("progress")[0]["message"], "postgres has ***");
    assert!(model.heard()[0].text().contains("postgres has ***"));
    let arguments = json!({"note": format!("{key} and another-one")}).to_string();
    let failure = user.run(&["call", "--json", "s/bad", &arguments]).exits(1).json();
    assert_eq!(failure["structuredContent"], json!({"why": ["*** has ***"]}));
    hides(user.run(&["log", "--json"]), key).says("*** and ***");
}

#[test]
fn a_secret_is_exported_as_a_variable_in_every_spelling() {
    let cases = [
        ["--header", "Authorization: ApiKey abc123def456", "Authorization: ApiKey ${A}"],
        ["--header", "Authorization: Custom abc123def456", "Authorization: ${A}"],
        ["-H", "X-Org-Code: s3cr3tvalue1", "X-Org-Code: ${A}"],
        ["-v", "--header=X-Org:s3cr3tvalue1", "--header=X-Org:${A}"],
        ["--header", "Accept: text/plain", "Accept: text/plain"],
        ["--db", "Host=db;Pwd=my pass1;Port=1", "Host=db;Pwd=${A};Port=1"],
        ["--db", "password=my pass1 host=db", "password=${A} host=db"],
        ["--db", r#"{"password": "my pass1", "a": 1}"#, r#"{"password": "${A}", "a": 1}"#],
        ["--db", "keyfile=/a token=abc", "keyfile=/a token=${A}"],
        ["-e", "DB_PW=hunter2", "DB_PW=${A}"],
        ["-c", "TOKEN=abc run it", "TOKEN=${A} run it"],
        ["--report", "https://abcdef0123@host/1", "https://${A}@host/1"],
        ["--repo", "ssh://git@host/1", "ssh://git@host/1"],
    ];
    let user = sandbox();
    let args: Vec<_> = cases.iter().flat_map(|case| &case[..2]).collect();
    let env = json!({"MYSQL_PW": "hunter2", "P": "${OAUTH_PORT:-8080}", "Q": "${MY_KEY:-abc}"});
    user.use_servers(json!({"s": {"command": "x", "args": args, "env": env}}));
    let run = user.run(&["servers", "export"]).exits(0);
    let exported = &run.json()["mcpServers"]["s"];
    let env = json!({"MYSQL_PW": "${MYSQL_PW}", "P": "${OAUTH_PORT:-8080}", "Q": "${MY_KEY}"});
    assert_eq!(exported["env"], env);
    assert!(run.stderr.contains("MY_KEY"), "{}", run.stderr);
    for (n, [.., expected]) in cases.into_iter().enumerate() {
        let text = exported["args"][2 * n + 1].as_str().unwrap();
        let variable = text.split(['{', '}']).find(|it| it.starts_with("S_")).unwrap_or("A");
        assert_eq!(text.replace(variable, "A"), expected);
    }
    for secret in ["abc123def456", "s3cr3t", "pass1", "hunter2", "abcdef0123"] {
        hides(user.run(&["servers", "list"]), secret);
    }
}
