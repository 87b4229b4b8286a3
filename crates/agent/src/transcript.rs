//! A conversation, for a front end to show.

use jipsa_messages::Problem;
use jipsa_store::{Store, StoredTurn};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::record::{Outcome, Ran, Record};
use crate::{Source, Status, Step};

#[derive(Debug, Serialize, JsonSchema)]
pub struct PastTurn {
    /// From 1.
    pub number: u32,
    pub text: String,
    /// Their names.
    pub attachments: Vec<String>,
    pub source: Source,
    pub exposed: bool,
    /// The steps that ran.
    pub steps: Vec<PastStep>,
    pub status: Status,
    pub reply: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PastStep {
    #[serde(flatten)]
    pub step: Step,
    pub ok: bool,
    /// For a step that failed, its error's code.
    pub result: Value,
}

impl PastTurn {
    /// A conversation's turns, oldest first.
    pub fn all(store: &Store, conversation: &str) -> Result<Vec<Self>, Problem> {
        Ok(store.turns(conversation, u32::MAX)?.into_iter().map(Self::from).collect())
    }
}

impl From<StoredTurn<Record>> for PastTurn {
    fn from(StoredTurn { number, record }: StoredTurn<Record>) -> Self {
        let step = |Ran { step, outcome, .. }| match outcome {
            Outcome::Ok(output) => PastStep { step, ok: true, result: output.value() },
            Outcome::Failed(code) => PastStep { step, ok: false, result: code.into() },
        };
        Self {
            number,
            text: record.sentence,
            attachments: record.attachments.into_iter().map(|it| it.name).collect(),
            source: record.source,
            exposed: record.exposed,
            steps: record.ran.into_iter().map(step).collect(),
            status: record.status,
            reply: record.reply,
        }
    }
}
