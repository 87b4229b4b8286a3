//! Ordinary tasks, each done twice by a user who answers "always" wherever that is offered.
//! `docs/safety.md` has the table that this makes.

use std::sync::{Arc, Mutex};

use jipsa_testkit::{ModelServer, Say, household};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::sandbox;
use crate::terminal::Terminal;

#[derive(Deserialize)]
struct Task {
    say: String,
    /// What the model replies, in turn. `HOME` is the user's folder, and `ROUND` 1 or 2.
    model: Vec<Value>,
}

#[test]
fn twenty_tasks_cost_what_the_manual_says() {
    let replies = Arc::new(Mutex::new(Vec::new()));
    let unsaid = replies.clone();
    let model = ModelServer::start(move |_| unsaid.lock().unwrap().remove(0));
    let mut user = sandbox();
    user.use_model(&model);
    user.set("JIPSA_LANG", "en");
    user.use_servers(household::furnish(&user));

    let tasks: Vec<Task> = serde_json::from_str(include_str!("../../data/tasks.json")).unwrap();
    let home = user.path("").components().as_path().display().to_string();
    let perform = |task: &Task, round: &str| {
        let say = |reply: &Value| {
            let text = reply.as_str().map_or_else(|| reply.to_string(), String::from);
            Say::Text(text.replace("HOME", &home).replace("ROUND", round))
        };
        *replies.lock().unwrap() = task.model.iter().map(say).collect();
        let before = model.heard().len();
        let questions = Terminal::run(&user, &["ask", &task.say]).agree_to_all();
        assert_eq!(model.heard().len() - before, task.model.len(), "{}", task.say);
        questions
    };
    let row = |task: &Task| {
        let (first, again) = (perform(task, "1"), perform(task, "2"));
        format!("| {} | {} | {first} | {again} |\n", task.say, task.model.len())
    };
    let table: String = tasks.iter().map(row).collect();
    assert!(include_str!("../../../../../docs/safety.md").contains(&table), "\n{table}");

    assert_eq!(user.read("Documents/summary.txt"), "The launch is on 2 March.");
    assert!(user.read(".memory.jsonl").contains("1,200 dollars"));
    let log =
        user.run(&["call", "git/git_log", &json!({"repo_path": user.path("project")}).to_string()]);
    log.exits(0).says("Describe the project");
}
