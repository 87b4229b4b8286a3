//! Whole tasks, and what the user has a say in.

mod answers;
mod grants;
mod hooks;
mod injection;
mod input;
mod log;
mod permissions;
mod repair;
mod retrieval;
mod routines;
mod secrets;
mod steps;
mod tasks;
mod writes;

use jipsa_testkit::{Sandbox, Say, peers};
use serde_json::{Value, json};

/// Gives the user the server `s`, with these tools, all of them allowed.
fn serve(user: &Sandbox, tools: Value) {
    user.use_servers(json!({"s": allowed(peers::scripted(user, "s", json!({"tools": tools})))}));
}

fn allowed(mut server: Value) -> Value {
    server["permissions"] = json!({"*": "allow"});
    server
}

/// A scripted tool that always gives this data.
fn giving(name: &str, data: Value) -> Value {
    json!({"name": name, "result": {"content": [{"type": "text", "text": data.to_string()}]}})
}

fn failing(name: &str, error: &str) -> Value {
    json!({"name": name, "result": {"isError": true, "content": [{"type": "text", "text": error}]}})
}

/// The arguments of each call that reached a tool of `s`.
fn reached(user: &Sandbox, tool: &str) -> Vec<Value> {
    let messages = peers::received(user, "s").into_iter();
    let calls = messages.filter(|it| it["method"] == "tools/call" && it["params"]["name"] == tool);
    calls.map(|call| call["params"]["arguments"].clone()).collect()
}

/// Writes documents, and indexes them.
fn keep(user: &Sandbox, files: &[(&str, &str)]) {
    for (name, text) in files {
        user.write(format!("Documents/{name}"), text);
    }
    user.run(&["index", "Documents", "--words-only"]).exits(0);
}

/// A plan whose last step runs for each element of a list.
fn for_each(first: (&str, Value), list: &str, (tool, args): (&str, Value)) -> Say {
    Say::json(json!({"steps": [
        {"id": "s1", "tool": first.0, "args": first.1},
        {"id": "s2", "tool": tool, "args": args, "each": list},
    ]}))
}
