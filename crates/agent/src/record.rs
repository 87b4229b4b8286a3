//! A turn, as a conversation remembers it. This is a stored format: fields may be added, with
//! defaults, but never renamed.

use jiff::civil::DateTime;
use jipsa_hub::Arguments;
use jipsa_messages::Report;
use serde::{Deserialize, Serialize};

use crate::event::{Source, Status};
use crate::output::Output;
use crate::plan::{Plan, Step, Then};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    pub(crate) sentence: String,
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) source: Source,
    /// Whether its newest plan was made with outside text in view.
    pub(crate) exposed: bool,
    /// Its plans as one, which would do the same again.
    pub(crate) plan: Plan,
    /// The local time from which the plan's dates were worked out.
    pub(crate) planned_at: Option<DateTime>,
    /// What `$.params` stood for.
    pub(crate) params: Arguments,
    /// The steps that ran, in order.
    pub(crate) ran: Vec<Ran>,
    pub(crate) status: Status,
    pub(crate) reply: String,
    /// Whether the reply only offers guesses, for which no model is asked.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) only_guesses: bool,
    pub(crate) error: Option<Report>,
    pub(crate) model_calls: Option<u32>,
    /// As much of an answer as was written before the turn was cut short.
    pub(crate) unfinished: String,
}

/// A text that came with the sentence. It counts as a stranger's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    pub path: Option<String>,
    pub text: String,
    /// Whether `text` is not the file's own characters, as when it was read out of a PDF.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inexact: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Ran {
    pub(crate) step: Step,
    pub(crate) exposed: bool,
    pub(crate) outcome: Outcome,
    #[serde(flatten)]
    pub(crate) trace: Trace,
}

/// What only a front end wants to know of a step.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Trace {
    /// The real arguments of its calls, where the step has references in their place.
    pub(crate) calls: Vec<Arguments>,
    pub(crate) ms: Option<u32>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Ok(Output),
    /// With the problem's code.
    Failed(String),
}

impl Ran {
    pub(crate) fn output(&self) -> Option<&Output> {
        match &self.outcome {
            Outcome::Ok(output) => Some(output),
            Outcome::Failed(_) => None,
        }
    }
}

impl Record {
    /// Whether a model wrote the reply.
    pub(crate) fn is_answered(&self) -> bool {
        self.plan.then == Then::Answer && self.status == Status::Ok && !self.only_guesses
    }

    /// The newest result under a step's id or its [`Self::label`].
    pub(crate) fn output(&self, id: &str) -> Option<&Output> {
        let named = |&(at, ran): &(usize, &Ran)| ran.step.id == id || self.label(at) == id;
        self.ran.iter().enumerate().rev().filter(named).find_map(|(_, ran)| ran.output())
    }

    /// What a clean planner may call a step. Even an id could carry a stranger's words.
    pub(crate) fn label(&self, position: usize) -> String {
        let Ran { step, exposed, .. } = &self.ran[position];
        let is_plain = step.id.strip_prefix('s').is_some_and(|n| n.parse::<u8>().is_ok());
        if *exposed && !is_plain { format!("step{}", position + 1) } else { step.id.clone() }
    }
}
