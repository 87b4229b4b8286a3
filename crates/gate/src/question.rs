use jipsa_hub::Arguments;
use jipsa_messages::{Lang, Message};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the gate asks the user before a step runs.
#[derive(Debug, Clone)]
pub struct Question {
    pub tool: String,
    /// That of a server's tool, as the server describes it now. A built-in has none.
    pub fingerprint: Option<String>,
    /// The real arguments of each call.
    pub calls: Vec<Arguments>,
    /// Every reason, since a lasting answer lifts several at once.
    pub reasons: Vec<Message>,
    pub exposed: bool,
    /// The answer on offer besides [`Answer::Once`] and [`Answer::No`].
    pub lasting: Option<Answer>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Once,
    /// From now on for this tool, or for text from this source going to this tool.
    Always,
    /// From now on, this server's allowed tools run in exposed plans too.
    Trust,
    No,
}

impl Question {
    pub fn why(&self, lang: Lang) -> String {
        self.reasons.iter().map(|reason| reason.render(lang)).collect::<Vec<_>>().join(" ")
    }
}
