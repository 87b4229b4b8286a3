use std::process::Stdio;

use jipsa_testkit::{Run, Say, eventually};
use serde_json::json;

use crate::{sandbox, with_model};

#[test]
fn an_empty_or_endless_sentence_is_a_usage_error() {
    let user = sandbox();
    user.run(&["ask", "  "]).exits(2).says("The sentence is empty");
    user.run(&["ask", &"a ".repeat(20_000)]).exits(2).says("32000 characters");
    user.run(&["ask", "--servers", "nope", "go to github"]).exits(2).says("'nope'");
}

#[test]
fn broken_settings_are_named_with_their_line_and_left_as_they_are() {
    for (file, text, cause) in [
        ("config.toml", "lang = \"ko\"\nmodel = gemini\n", "line 2"),
        ("config.toml", "modle = \"gemini\"\n", "modle"),
        ("mcp.json", "{\"mcpServers\": {\n\"a\": {\"command\": \n}}", "line 3"),
        ("mcp.json", "{\"time\": {\"command\": \"x\"}}", "mcpServers"),
    ] {
        let user = sandbox();
        let path = user.write(format!(".jipsa/{file}"), text);
        let run = user.ask("go to github", &[]).exits(1).says(file).says(cause);
        assert_eq!(run.done()["status"], "failed");
        assert_eq!((user.read(path), user.opened().len()), (text.to_owned(), 0));
    }
}

#[test]
fn settings_as_notepad_saves_them_read_the_same() {
    let encodings: [fn(&str) -> Vec<u8>; 2] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let user = sandbox();
        user.write(".jipsa/config.toml", encode("# 설정\r\nlang = \"ko\"\r\n"));
        user.write(
            ".jipsa/mcp.json",
            encode("// mine\r\n{\"mcpServers\": {\"시계\": {\"command\": \"absent\"},},}"),
        );
        user.run(&["tools"]).exits(0).says("시계").says("찾");
    }
}

#[test]
fn a_missing_program_is_named() {
    let user = sandbox();
    user.run(&["ask", "open Photoshop"])
        .exits(4)
        .says("No installed program is called 'Photoshop'");
    user.install("Paint", "Exec=/no/such/paint");
    user.run(&["ask", "open paint"]).says("paint");
    assert_eq!(user.opened(), [""; 0]);
}

#[test]
fn a_model_that_returns_prose_is_asked_twice_and_nothing_runs() {
    let (user, model) = with_model([Say::text("Sure! I'll open it."), Say::text("Opening now.")]);
    let run = user.ask("do the usual", &[]).exits(1).says("not a JSON plan");
    assert_eq!(
        (run.done()["error"]["code"].clone(), run.calls().len()),
        (json!("plan_invalid"), 0)
    );
    assert_eq!(model.heard().len(), 2);
}

#[test]
fn a_model_that_never_answers_times_out() {
    let (mut user, _model) = with_model([Say::Nothing]);
    user.set("JIPSA_MODEL_TIMEOUT", "1");
    user.run(&["ask", "do the usual"]).exits(1).says("compatible:scripted timed out");
}

#[test]
fn what_no_program_opens_is_said_to_be_so() {
    let user = sandbox();
    user.script(".bin/xdg-open", "exit 3");
    user.ask("go to github", &[]).exits(1).says("No program is set up to open");
}

#[test]
fn a_turn_that_is_told_to_end_still_ends_in_done() {
    let (user, model) = with_model([Say::Nothing]);
    let child = user.command(&["ask", "--json", "think"]).stdout(Stdio::piped()).spawn().unwrap();
    eventually("the model is asked", || model.heard().len() == 1);
    assert!(user.program("kill").arg(child.id().to_string()).status().unwrap().success());
    assert_eq!(Run::from(child.wait_with_output().unwrap()).done()["status"], "cancelled");
}

#[test]
fn an_it_that_means_nothing_is_said_to_be_unclear() {
    sandbox().ask("close it", &[]).exits(4).says("can't tell which program");
}

#[test]
fn a_sentence_in_place_of_a_command_is_pointed_to_ask() {
    let user = sandbox();
    user.run(&["open", "calculator"]).exits(2).says(r#"jipsa ask "open calculator""#);
    user.run(&["메모장 열어줘"]).exits(2).says(r#"jipsa ask "메모장 열어줘""#);
    user.run(&["serach", "invoice"]).exits(2).says("'search'");
}
