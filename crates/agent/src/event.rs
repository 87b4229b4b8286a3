use futures::future::BoxFuture;
use jipsa_gate::Answer;
use jipsa_hub::{Arguments, Elicitation, Progress, Reply};
use jipsa_messages::{Lang, Problem, Report};
use jipsa_models::Tokens;
use jipsa_toolbox::View;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::citation::{self, ReplyPart};
use crate::later::Agreement;
use crate::plan::{Source, Step, Then};
use crate::record::{Record, Status};

/// Whoever a turn is shown to.
pub trait Listener: Sync {
    fn event(&self, event: &Event);

    /// What the user has agreed to in advance, which is not asked again.
    fn agreements(&self) -> &[Agreement] {
        &[]
    }

    /// Answers the [`Event::Confirm`] that was just sent.
    fn answer<'a>(&'a self, confirm: &'a Event) -> BoxFuture<'a, Answer>;

    /// Replies to the [`Event::Elicit`] that was just sent with this `id`.
    fn reply<'a>(&'a self, _id: &'a str, _question: &'a Elicitation) -> BoxFuture<'a, Reply> {
        Box::pin(async { Reply::Decline })
    }

    /// The user's next sentence, if a turn with no conversation has ended in a question or an offer.
    fn follow_up<'a>(&'a self, _done: &'a Done) -> BoxFuture<'a, Option<String>> {
        Box::pin(async { None })
    }
}

/// What happens in a turn. [`Event::Done`] is always last.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A model is being asked for a plan.
    Planning,
    Plan {
        source: Source,
        exposed: bool,
        steps: Vec<Step>,
        then: Then,
        /// When it is to run, if not now: a local ISO date and time, or an ISO duration.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at: Option<String>,
        /// An RRULE.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        repeat: Option<String>,
    },
    Confirm {
        id: String,
        step: String,
        tool: String,
        calls: Vec<Arguments>,
        why: String,
        exposed: bool,
        answers: Vec<Answer>,
    },
    Call {
        step: String,
        tool: String,
        args: Arguments,
    },
    Progress {
        step: String,
        #[serde(flatten)]
        progress: Progress,
    },
    /// A server asks the user something in the middle of a call.
    Elicit {
        id: String,
        step: String,
        #[serde(flatten)]
        question: Elicitation,
    },
    Result {
        step: String,
        tool: String,
        ok: bool,
        result: Value,
        /// Those of its parts that are more than text.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        views: Vec<View>,
        ms: u128,
    },
    /// The next piece of an answer.
    Text {
        delta: String,
    },
    Done(Done),
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Done {
    pub status: Status,
    /// The whole reply as plain text.
    pub reply: String,
    pub parts: Vec<ReplyPart>,
    pub model_calls: u32,
    pub tokens: Tokens,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Report>,
    /// What is wrong without having stopped the turn, such as a server that is down.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Report>,
    /// With [`Status::NeedsModel`], the files that match the sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hits: Option<Vec<Value>>,
    /// Beside `hits`: if there are none, the files that come closest. They are only guesses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<Vec<Value>>,
    /// The number under which the conversation keeps this turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
}

impl Done {
    /// The end of a turn that could not begin.
    pub fn failed(problem: &Problem, lang: Lang) -> Self {
        Self::of(&Record::failed(problem, lang))
    }

    /// The likeliest choice of its offer, which one key accepts.
    pub fn first_choice(&self) -> Option<&str> {
        self.parts.iter().find_map(|it| match &it.part.view {
            View::Offer { choices } => Some(choices.first()?.label.as_str()),
            _ => None,
        })
    }

    pub(crate) fn of(record: &Record) -> Self {
        Self {
            status: record.status,
            reply: record.reply.clone(),
            parts: citation::reply(record),
            model_calls: record.model_calls.unwrap_or_default(),
            tokens: Tokens::default(),
            error: record.error(),
            notices: Vec::new(),
            hits: None,
            near: None,
            turn: None,
        }
    }
}
