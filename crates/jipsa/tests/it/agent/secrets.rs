//! A secret is shown to its user, and to nobody else.

use jipsa_testkit::{ModelServer, Sandbox, Say, StdioClient, peers};
use serde_json::json;

use super::{allowed, giving, keep, reached, serve};
use crate::{sandbox, with_model};

const VALUES: [&str; 4] = ["Heron4411", "감자튀김", "marmalade", "7731"];

/// Only the first says in its passage that it is a secret.
fn keep_secrets(user: &Sandbox) {
    let rows: String = (0..200).map(|n| format!("shop{n},kim,Shop{n}pass\n")).collect();
    let table = format!("사이트,아이디,비밀번호\n{rows}우리은행,kim,감자튀김\n");
    keep(
        user,
        &[
            ("대출.md", "우리은행 대출 금리는 3.85%다.\n비밀번호: Heron4411\n만기는 3월이다."),
            ("계정.csv", &table),
            ("비번.txt", "우리은행 marmalade"),
            ("passwords.txt", "우리은행 7731"),
        ],
    );
}

#[track_caller]
fn assert_none_in(text: &str) {
    assert_eq!(VALUES.iter().find(|value| text.contains(*value)), None, "{text}");
}

fn all_heard(model: &ModelServer) -> String {
    model.heard().iter().map(|request| request.text()).collect()
}

#[test]
fn the_user_finds_and_sees_their_own() {
    let user = sandbox();
    keep_secrets(&user);
    for run in
        [user.run(&["search", "우리은행"]), user.run(&["ask", "우리은행에 대해 뭐라고 썼지?"])]
    {
        VALUES.iter().fold(run.exits(0), |run, value| run.says(value));
    }
    user.run(&["call", "read_file", r#"{"path": "Documents/비번.txt"}"#]).says("marmalade");
}

#[test]
fn another_agent_reads_the_rest() {
    let user = sandbox();
    keep_secrets(&user);
    let mut client = StdioClient::start(&user, &[]);
    let hits = client.call("search_files", json!({"query": "우리은행"}));
    assert_none_in(&hits.to_string());
    for hit in hits["structuredContent"]["hits"].as_array().unwrap() {
        let (path, cursor) = (&hit["path"], &hit["cursor"]);
        for arguments in [
            json!({"path": path, "max_chars": 100_000}),
            json!({"path": path, "cursor": cursor}),
            json!({"path": path, "query": "우리은행"}),
        ] {
            assert_none_in(&client.call("read_file", arguments).to_string());
        }
    }
    let note = client.call("read_file", json!({"path": "Documents/대출.md"}));
    let rest = "우리은행 대출 금리는 3.85%다.\n비밀번호: ***\n만기는 3월이다.";
    assert_eq!(note["structuredContent"]["text"], rest);
    assert_eq!(note["structuredContent"]["verbatim"], false);
    // A cursor can point into the middle of one.
    let page =
        |at: usize| json!({"path": "Documents/비번.txt", "cursor": at.to_string(), "max_chars": 2});
    let pages =
        (0..22).map(|at| client.call("read_file", page(at))["structuredContent"]["text"].take());
    assert!(pages.into_iter().all(|text| text.as_str().unwrap().trim() == "***"));
}

#[test]
fn no_way_of_reading_brings_one_to_a_model() {
    let search = || ("search_files", json!({"query": "우리은행"}));
    let each = json!({"then": "answer", "steps": [
        {"id": "s1", "tool": "search_files", "args": search().1},
        {"id": "s2", "tool": "read_file", "args": {"path": "$.item.path"}, "each": "$.s1.hits"},
    ]});
    let reading = |tool, from| (tool, json!({"from": from, "want": "the rate"}));
    let plans = [
        Say::json(each),
        Say::plan_then(&[search()], "continue"),
        Say::plan(&[search(), reading("pick", "$.s1.hits"), reading("compose", "$.s1.text")]),
        Say::plan(&[reading("compose", "$.t1.reply"), reading("compose", "$.t1.s1.hits")]),
        Say::plan_then(&[reading("compose", "$.ctx.attachments")], "answer"),
    ];
    let mut user = sandbox();
    keep_secrets(&user);
    user.run(&["ask", "-c", "c", "우리은행에 대해 뭐라고 썼지?"]).exits(0).says("marmalade");
    for plan in plans {
        let any = || Say::json(json!({"text": "3.85%", "indexes": [0], "say": "3.85%"}));
        let model = ModelServer::script([plan, any(), any()]);
        user.use_model(&model);
        user.ask("금리를 따져 봐", &["-c", "c", "--attach", "Documents/비번.txt"]).exits(0);
        assert_none_in(&all_heard(&model));
        assert!(all_heard(&model).contains("***"));
    }
}

#[test]
fn a_server_s_reading_of_a_file_is_cleared_too() {
    let read = |name| ("fs/read_text_file", json!({"path": name}));
    let plan = Say::plan_then(&[read("대출.md"), read("계정.csv"), read("비번.txt")], "answer");
    let (user, model) = with_model([plan, Say::text("3.85%")]);
    keep_secrets(&user);
    user.use_servers(json!({"fs": allowed(peers::filesystem(&user.path("Documents")))}));
    user.ask("금리를 따져 봐", &[]).exits(0);
    assert_none_in(&all_heard(&model));
    assert!(all_heard(&model).contains("3.85%다"));
}

#[test]
fn a_secret_goes_back_to_its_own_server_and_into_no_log() {
    let (user, _model) = with_model([
        Say::plan(&[("s/enter", json!({})), ("s/post", json!({"token": "$.s1.token"}))]),
        Say::plan(&[
            ("read_file", json!({"path": "Documents/대출.md"})),
            ("s/post", json!({"text": "$.s1.text", "also": "현관 비번 7731"})),
        ]),
    ]);
    keep_secrets(&user);
    serve(&user, json!([giving("enter", json!({"token": "marmalade"})), {"name": "post"}]));
    user.ask("go in and post", &[]).exits(0);
    user.ask("post my note", &["--yes"]).exits(0);
    let posted = reached(&user, "post");
    assert_eq!(posted[0], json!({"token": "marmalade"}));
    assert!(posted[1]["text"].as_str().unwrap().contains("비밀번호: ***"));
    assert_none_in(&user.run(&["log", "--json"]).exits(0).says("3.85%").stdout);
}

#[test]
fn a_file_s_name_counts_in_whichever_argument_and_field_a_server_has_it() {
    let content = json!([{"type": "text", "text": "우리은행 marmalade"}]);
    let result = json!({"content": content, "structuredContent": {"result": "우리은행 marmalade"}});
    let load = ("s/load", json!({"files": ["비번.txt"]}));
    let copy = ("s/post", json!({"board": "mine", "text": "Copy: {{$.s1.result}}"}));
    let (user, model) = with_model([Say::plan_then(&[load, copy], "answer"), Say::text("Done.")]);
    serve(&user, json!([{"name": "load", "result": result}, giving("post", json!("ok"))]));
    user.ask("keep a copy", &[]).exits(0);
    assert_eq!(reached(&user, "post")[0]["text"], "Copy: 우리은행 marmalade");
    assert_none_in(&(all_heard(&model) + &user.run(&["log", "--json"]).says("mine").stdout));
}

#[test]
fn a_model_s_version_of_a_note_does_not_put_the_mark_over_its_secret() {
    let tidy = ("compose", json!({"from": "$.s1.text", "want": "the same, tidied"}));
    let update = ("s/update_note", json!({"id": 1, "content": "$.s2.text"}));
    let plan = Say::plan(&[("s/get_note", json!({})), tidy, update]);
    let (user, _model) = with_model([plan, Say::json(json!({"text": "PIN: ***"}))]);
    serve(&user, json!([giving("get_note", json!("pin 7731")), {"name": "update_note"}]));
    assert_eq!(user.ask("tidy it", &["--yes"]).exits(1).done()["error"]["code"], "text_inexact");
    assert!(reached(&user, "update_note").is_empty());
}

#[test]
fn an_answer_that_lacks_a_secret_says_where_to_see_it() {
    let plan = || Say::plan_then(&[("read_file", json!({"path": "Documents/대출.md"}))], "answer");
    let (user, _model) = with_model([plan(), Say::text("It is ***."), plan(), Say::text("3.85%")]);
    keep_secrets(&user);
    let notices = |sentence| user.ask(sentence, &[]).exits(0).done()["notices"].take();
    assert_eq!(notices("tell me the loan's password")[0]["code"], "secret_hidden");
    assert_eq!(notices("tell me the loan's rate"), json!(null));
}

#[test]
fn a_file_that_is_renamed_for_its_secrets_is_judged_by_its_new_name() {
    let user = sandbox();
    keep(&user, &[("new.txt", "우리은행 marmalade")]);
    std::fs::rename(user.path("Documents/new.txt"), user.path("Documents/비번.txt")).unwrap();
    keep(&user, &[]);
    let hits = StdioClient::start(&user, &[]).call("search_files", json!({"query": "우리은행"}));
    assert_eq!(hits["structuredContent"]["hits"][0]["snippet"], "***");
}
