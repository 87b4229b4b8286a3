//! The video and images toolboxes, against stand-ins for their services.

mod doctor;
mod images;
mod recordings;
mod requests;
mod uploads;
mod video;

use jipsa_testkit::youtube::YouTube;
use jipsa_testkit::{Run, Sandbox, Say};
use serde_json::Value;

use crate::sandbox;

fn with_youtube(respond: impl FnMut(&str) -> Say + Send + 'static) -> (Sandbox, YouTube) {
    let mut user = sandbox();
    let youtube = YouTube::start(&mut user, respond);
    (user, youtube)
}

fn call(user: &Sandbox, tool: &str, arguments: Value) -> Run {
    user.run(&["call", "--json", tool, &arguments.to_string()])
}

#[track_caller]
fn gives(user: &Sandbox, tool: &str, arguments: Value) -> Value {
    call(user, tool, arguments).exits(0).json()["structuredContent"].take()
}

/// Asserts that the call fails, and that its message holds these words.
#[track_caller]
fn fails(user: &Sandbox, tool: &str, arguments: Value, words: &str) -> Run {
    let run = call(user, tool, arguments).exits(1).says(words);
    assert_eq!(run.json()["isError"], true);
    run
}

/// One field of each element of a list.
fn column(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|element| element[name].clone()).collect()
}

/// The blocks of every page of a transcript.
fn whole_transcript(user: &Sandbox, video: &str) -> Vec<Value> {
    let (mut blocks, mut arguments) = (Vec::new(), serde_json::json!({"video": video}));
    loop {
        let page = gives(user, "get_transcript", arguments.clone());
        assert!(page.to_string().len() < 20_000);
        blocks.extend_from_slice(page["blocks"].as_array().unwrap());
        if page["next_cursor"].is_null() {
            return blocks;
        }
        arguments["cursor"] = page["next_cursor"].clone();
    }
}
