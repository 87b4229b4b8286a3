//! What fails just after it was started is taken back.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use jipsa_testkit::{Sandbox, StdioClient};
use serde_json::json;

use super::start;
use crate::sandbox;

fn with_failures() -> Sandbox {
    let user = sandbox();
    let crasher = user.script(format!(".bin/{}", user.id()), "sleep 0.5; exit 1");
    user.install("Crasher", &format!("Exec={}", crasher.display()));
    user.script(".bin/xdg-open", "sleep 1; exit 4");
    user.write("Documents/plan.txt", "A plan.");
    user
}

#[test]
fn a_turn_ends_with_the_correction_and_the_log_has_it() {
    let user = with_failures();
    user.install_stand_in("Calculator", "");
    let done = user.ask("open Crasher and Calculator", &[]).exits(1).done();
    let reply = done["reply"].as_str().unwrap();
    assert!(reply.starts_with("Opened Calculator.\nCrasher did not open after all"), "{reply}");
    let log = user.run(&["log", "--json"]).json();
    assert_eq!([0, 1].map(|at| log["entries"][at]["outcome"].clone()), ["start_failed", "ok"]);

    for sentence in ["open youtube", "문서 폴더 열어줘", "open ~/Documents/plan.txt"] {
        assert_eq!(user.ask(sentence, &[]).exits(1).done()["error"]["code"], "start_failed");
    }
    user.run_with_input(&["chat"], "Crasher 열어줘\n").says("열리지 않았습니다");
}

#[test]
fn the_reply_does_not_wait_for_the_verdict() {
    let user = sandbox();
    // It fails only once the reply has been read.
    let waiter =
        user.script(".bin/waiter", "until [ -e \"$HOME/go\" ]; do sleep 0.05; done; exit 1");
    user.install("Waiter", &format!("Exec={}", waiter.display()));
    let mut ask = start(user.command(&["ask", "open Waiter"]).stdout(Stdio::piped()));
    let mut lines = BufReader::new(ask.stdout.take().unwrap()).lines();
    let first = lines.next();
    user.write("go", "");
    assert_eq!(first.unwrap().unwrap(), "Opened Waiter.");
    assert_eq!(ask.wait().unwrap().code(), Some(1));
}

#[test]
fn a_single_call_is_answered_with_the_failure() {
    let user = with_failures();
    user.run(&["call", "launch_program", r#"{"program_name":"Crasher"}"#])
        .exits(1)
        .says("after all");
    let mut client = StdioClient::start(&user, &[]);
    for (tool, arguments) in [
        ("launch_program", json!({"program_name": "Crasher"})),
        ("open_url", json!({"url": "https://a.example"})),
        ("open_path", json!({"path": "~/Documents/plan.txt"})),
    ] {
        let result = client.call(tool, arguments);
        assert!(result["isError"] == true && result.to_string().contains("after all"), "{result}");
    }
}
