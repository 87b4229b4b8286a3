//! A conversation, for a front end to show.

use jipsa_hub::Arguments;
use jipsa_messages::{Problem, Report, problem};
use jipsa_store::{Store, StoredTurn};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::record::{Outcome, Ran, Record, Trace};
use crate::{Attachment, Source, Status, Step};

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
    /// Whether a model wrote the reply from what it read. If not, it is plain text.
    pub answered: bool,
    /// As much of an answer as was written before the turn was cut short.
    pub unfinished: String,
    pub error: Option<Report>,
    pub model_calls: Option<u32>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PastStep {
    #[serde(flatten)]
    pub step: Step,
    /// The real arguments of its calls, where `args` has references in their place.
    pub calls: Vec<Arguments>,
    pub ok: bool,
    /// For a step that failed, its error's code.
    pub result: Value,
    /// The result in words, if the reply holds those.
    pub said: Option<String>,
    pub ms: Option<u32>,
}

impl PastTurn {
    /// The newest `limit` of a conversation's turns up to the number `last`, oldest first.
    pub fn up_to(
        store: &Store,
        conversation: &str,
        last: u32,
        limit: u32,
    ) -> Result<Vec<Self>, Problem> {
        Ok(store.turns_up_to(conversation, last, limit)?.into_iter().map(Self::from).collect())
    }

    /// What came with a turn, for asking again.
    pub fn attachments(
        store: &Store,
        conversation: &str,
        number: u32,
    ) -> Result<Vec<Attachment>, Problem> {
        Ok(Record::numbered(store, conversation, number)?.attachments)
    }
}

impl Record {
    pub(crate) fn numbered(
        store: &Store,
        conversation: &str,
        number: u32,
    ) -> Result<Self, Problem> {
        let turn = store.turns_up_to(conversation, number, 1)?.pop_if(|it| it.number == number);
        turn.map(|turn| turn.record).ok_or(problem!("turn_unknown"))
    }
}

impl From<StoredTurn<Record>> for PastTurn {
    fn from(StoredTurn { number, record }: StoredTurn<Record>) -> Self {
        let answered = record.is_answered();
        let step = |Ran { step, outcome, trace: Trace { calls, ms }, .. }| {
            let (ok, result, text) = match outcome {
                Outcome::Ok(output) => (true, output.value(), output.text),
                Outcome::Failed(code) => (false, code.into(), String::new()),
            };
            let said = Some(text.trim()).filter(|it| !it.is_empty() && record.reply.contains(it));
            PastStep { step, calls, ok, result, said: said.map(String::from), ms }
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
            answered,
            unfinished: record.unfinished,
            error: record.error,
            model_calls: record.model_calls,
        }
    }
}
