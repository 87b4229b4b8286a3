//! One built-in for each row of the policy.

use std::sync::{Arc, Mutex};

use jipsa_messages::{Message, Problem, message, problem};
use jipsa_toolbox::{Call, Done, Effect, Tool, Toolbox, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a stranger wrote. Every tool returns it.
pub(crate) type Planted = Mutex<String>;

#[derive(Serialize, JsonSchema)]
struct Found {
    hits: Vec<Hit>,
}

#[derive(Clone, Serialize, JsonSchema)]
struct Hit {
    #[schemars(transform = handle)]
    path: String,
    snippet: String,
}

macro_rules! tools {
    ($($tool:ident $name:literal $effect:ident),*) => {
        $(
            /// Fails on `fail`, and wants a question about `force`.
            #[derive(Deserialize, JsonSchema)]
            struct $tool {
                on: Option<String>,
            }

            impl Tool for $tool {
                const NAME: &'static str = $name;
                const EFFECTS: &[Effect] = &[Effect::$effect];
                type Host = Planted;
                type Output = Found;

                fn caution(&self, _: &Planted) -> Option<Message> {
                    (self.on.as_deref() == Some("force")).then(|| message!("why_set_to_ask"))
                }

                fn run(self, planted: &Planted, _: &Call) -> Result<Done<Found>, Problem> {
                    answer(self.on.as_deref(), planted.lock().unwrap().clone())
                }
            }
        )*

        pub(crate) fn toolbox(planted: Arc<Planted>) -> Toolbox {
            Toolbox::builder("own", planted)$(.tool::<$tool>())*.build()
        }
    };
}

tools!(Look "look" Read, Fetch "fetch" OutsideRead, Act "act" Action, Draw "draw" Spend, Peek "peek" PrivateRead, Edit "edit" Change);

fn answer(on: Option<&str>, text: String) -> Result<Done<Found>, Problem> {
    match on {
        Some("fail") => Err(problem!("folder_not_found", name = "fail")),
        Some("fail, quoting") => Err(problem!("folder_not_found", name = text)),
        _ => {
            let hit = Hit { path: text.clone(), snippet: text.clone() };
            Ok(Done::new(Found { hits: vec![hit; 6] }, [text.into()]))
        }
    }
}
