//! Judges a model by the calls that it leads the real binary to make, on a computer of its own.

mod task;

use std::collections::BTreeSet;
use std::env;

use anyhow::{Result, ensure};
use clap::Args;
use jipsa_testkit::youtube::{self, YouTube};
use jipsa_testkit::{Desktop, ModelServer, Sandbox, household, studio};

use self::task::Task;
use crate::prepare;
use crate::shell::Executable;

/// Nothing else of the developer's reaches the sandbox.
const MODEL_VARIABLES: [&str; 9] = [
    "JIPSA_MODEL",
    "JIPSA_MODEL_URL",
    "JIPSA_MODEL_KEY",
    "JIPSA_MODEL_TIMEOUT",
    "GEMINI_API_KEY",
    "GOOGLE_API_KEY",
    "OPENAI_API_KEY",
    "ANTHROPIC_API_KEY",
    "GROQ_API_KEY",
];

#[derive(Args)]
pub(crate) struct Eval {
    /// Run only the tasks whose sentences hold this.
    filter: Option<String>,
    #[command(flatten)]
    jipsa: Executable,
}

#[derive(Default)]
struct Tally {
    tasks: usize,
    passed: usize,
    model_calls: u64,
    tokens: u64,
}

impl Eval {
    pub(crate) fn run(self) -> Result<()> {
        let model = env::var("JIPSA_MODEL").unwrap_or_default();
        ensure!(!model.is_empty(), "set JIPSA_MODEL to the model to judge, and its key's variable");
        prepare::tests()?;
        let mut user = Sandbox::new(self.jipsa.or_build("dev")?);
        let _surroundings = furnish(&mut user);
        let actions = actions(&user);

        let filter = self.filter.unwrap_or_default();
        let tasks = Task::all().filter(|task| task.sentences.concat().contains(&filter));
        let mut tallies = [("English", Tally::default()), ("Korean", Tally::default())];
        for (number, task) in tasks.enumerate() {
            let (_, tally) = &mut tallies[usize::from(task.is_korean())];
            let mut fault = None;
            for sentence in &task.sentences {
                let turn = user.ask(sentence, &["--yes", "--conversation", &number.to_string()]);
                let done = turn.done();
                let counts = [&done["tokens"]["input"], &done["tokens"]["output"]];
                tally.tokens += counts.iter().filter_map(|count| count.as_u64()).sum::<u64>();
                tally.model_calls += done["model_calls"].as_u64().unwrap_or_default();
                fault = task.fault(&turn, |tool| actions.contains(tool));
            }
            tally.tasks += 1;
            tally.passed += usize::from(fault.is_none());
            match fault {
                None => eprintln!("ok    {}", task.sentences.join(" >> ")),
                Some(fault) => eprintln!("FAIL  {}\n      {fault}", task.sentences.join(" >> ")),
            }
        }

        println!("| {model} | Passed | Model calls | Tokens |\n|---|---|---|---|");
        for (language, Tally { tasks, passed, model_calls, tokens }) in tallies {
            println!("| {language} | {passed} of {tasks} | {model_calls} | {tokens} |");
        }
        Ok(())
    }
}

fn furnish(user: &mut Sandbox) -> (Desktop, YouTube, ModelServer) {
    let mut desktop = Desktop::start(user);
    desktop.start_sound(user);
    user.use_servers(household::furnish(user));
    let youtube = YouTube::start(user, youtube::usual);
    let studio = studio::start(user, studio::usual());
    for name in MODEL_VARIABLES {
        env::var_os(name).into_iter().for_each(|value| user.set(name, value));
    }
    (desktop, youtube, studio)
}

/// The tools that do more than read.
fn actions(user: &Sandbox) -> BTreeSet<String> {
    let list = user.run(&["tools", "--json"]).exits(0).json();
    let tools = list["tools"].as_array().into_iter().flatten();
    let actions = tools.filter(|tool| tool["annotations"]["readOnlyHint"] != true);
    actions.filter_map(|tool| tool["name"].as_str().map(String::from)).collect()
}
