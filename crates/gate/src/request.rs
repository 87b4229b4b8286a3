//! What the gate is told of a call.

use std::collections::BTreeSet;

use jipsa_hub::Arguments;
use jipsa_messages::Lang;
use jipsa_store::{ConversationId, Origin};
use jipsa_toolbox::TurnId;
use serde::{Deserialize, Serialize};

/// Who is calling, and in which language.
#[derive(Debug, Clone, Copy)]
pub struct Caller {
    pub origin: Origin,
    pub lang: Lang,
    /// Erasing it erases the call's arguments from the log.
    pub conversation: Option<ConversationId>,
    pub turn: Option<TurnId>,
    /// See [`Call::room`](jipsa_toolbox::Call::room).
    pub room: Option<usize>,
}

/// Whether outside text had a say in a plan. It has no default, since safety rests on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "bool", into = "bool")]
pub enum Exposure {
    /// Whoever made the plan had read only the user's words, Jipsa's and accepted descriptions.
    Clean,
    Exposed,
}

/// The calls of one step, and all that the policy needs to know of where they came from.
#[derive(Debug)]
pub struct Request {
    pub tool: String,
    pub calls: Vec<Arguments>,
    pub exposure: Exposure,
    /// The sources whose text references carry into the arguments.
    pub carried: BTreeSet<String>,
    /// Whether a model had a say in them after reading outside text, as with `pick`.
    pub chosen: bool,
    pub inexact: Inexact,
    /// The arguments that carry a secret back to the server that gave it, which the log leaves out.
    pub secret: BTreeSet<String>,
    /// The turn's earlier calls that spent credits.
    pub spent: usize,
    /// Whether another agent asks. `spent` then counts all agents' calls since the user last agreed.
    pub lent: bool,
    /// Whether that agent's client can put a question to the user.
    pub client_can_ask: bool,
    /// Whether an agent has lately read something of the user's own.
    pub has_read: bool,
}

/// Text in a step's arguments that was cut, annotated, or cleared of secrets.
#[derive(Debug, Default)]
pub struct Inexact {
    /// Whether any is passed on as it is.
    pub is_copied: bool,
    /// If a model wrote any from it: the files that it came from.
    pub rewritten: Option<BTreeSet<String>>,
}

impl Caller {
    /// One that calls outside any turn.
    pub fn new(origin: Origin, lang: Lang) -> Self {
        Self { origin, lang, conversation: None, turn: None, room: None }
    }
}

impl From<bool> for Exposure {
    fn from(is_exposed: bool) -> Self {
        if is_exposed { Self::Exposed } else { Self::Clean }
    }
}

impl From<Exposure> for bool {
    fn from(exposure: Exposure) -> Self {
        exposure == Exposure::Exposed
    }
}

impl Request {
    /// Calls into whose arguments no result's text was carried.
    pub fn new(tool: &str, calls: Vec<Arguments>, exposure: Exposure) -> Self {
        let (carried, inexact, secret) = Default::default();
        let (chosen, spent, lent, client_can_ask, has_read) = Default::default();
        let tool = tool.to_owned();
        Self {
            tool,
            calls,
            exposure,
            carried,
            chosen,
            inexact,
            secret,
            spent,
            lent,
            client_can_ask,
            has_read,
        }
    }

    pub(crate) fn logged(&self) -> Vec<Arguments> {
        let mut calls = self.calls.clone();
        for (name, value) in calls.iter_mut().flatten() {
            if self.secret.contains(name) {
                *value = jipsa_secrets::HIDDEN.into();
            }
        }
        calls
    }
}
