//! Sums, money and the weather.

mod services;
mod sums;
mod weather;

use jipsa_testkit::Sandbox;
use serde_json::Value;

/// One turn of a chat.
#[derive(Default)]
struct Turn {
    /// The last tool that was called, with its arguments and its result.
    tool: String,
    args: Value,
    result: Value,
    done: Value,
}

impl Turn {
    fn reply(&self) -> &str {
        self.done["reply"].as_str().unwrap()
    }
}

fn chat(user: &Sandbox, sentences: &[&str]) -> Vec<Turn> {
    let run = user.run_with_input(&["chat", "--json"], sentences.join("\n"));
    let (mut turns, mut turn) = (Vec::new(), Turn::default());
    for mut event in run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        match event["type"].as_str().unwrap() {
            "call" => {
                (turn.tool, turn.args) =
                    (event["tool"].as_str().unwrap().into(), event["args"].take())
            }
            "result" => turn.result = event["result"].take(),
            "done" => turns.push(Turn { done: event, ..std::mem::take(&mut turn) }),
            _ => {}
        }
    }
    assert_eq!(turns.len(), sentences.len(), "{}", run.stderr);
    turns
}

/// Says the sentences of a list of `SENTENCE => OUTCOME` lines in one chat.
#[track_caller]
fn check_list(user: &Sandbox, list: &str, is_right: impl Fn(&Turn, &str) -> bool) {
    let lines = list.lines().filter(|line| !line.starts_with('#'));
    let (sentences, outcomes): (Vec<_>, Vec<_>) =
        lines.filter_map(|line| line.split_once(" =>")).unzip();
    let turns = chat(user, &sentences);
    let wrong = sentences
        .iter()
        .zip(outcomes)
        .zip(&turns)
        .filter(|((_, it), turn)| !is_right(turn, it.trim()));
    let wrong =
        wrong.map(|((sentence, _), turn)| format!("{sentence}: {} {}", turn.args, turn.reply()));
    let wrong = Vec::from_iter(wrong);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
