//! A conversation, for a front end to show.

use jipsa_hub::Arguments;
use jipsa_messages::{Lang, Problem, Report};
use jipsa_store::{Store, StoredTurn};
use jipsa_toolbox::{Part, View};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::citation::{self, ReplyPart};
use crate::order::{Attachment, Order};
use crate::plan::{Source, Step};
use crate::record::{Piece, Ran, Record, State, Status};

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
    /// The whole reply as plain text.
    pub reply: String,
    pub parts: Vec<ReplyPart>,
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
    pub state: State,
    /// For a step that failed, its error's code.
    pub result: Value,
    /// The result in words, if the reply holds those.
    pub said: Option<String>,
    pub ms: Option<u32>,
}

/// All that it takes to try a turn again.
pub struct PastOrder {
    pub order: Order,
    pub attachments: Vec<Attachment>,
    /// See [`Input::follows`](crate::Input::follows).
    pub follows: u32,
}

impl PastTurn {
    /// The newest `limit` of a conversation's turns up to the number `last`, oldest first. One that
    /// can't be read says so.
    pub fn up_to(
        store: &Store,
        conversation: &str,
        last: u32,
        limit: u32,
        lang: Lang,
    ) -> Result<Vec<Self>, Problem> {
        let shown = |StoredTurn { number, record }: StoredTurn<Result<_, _>>| {
            Self::new(number, record.unwrap_or_else(|problem| Record::failed(&problem, lang)))
        };
        Ok(store.turns_up_to(conversation, last, limit)?.into_iter().map(shown).collect())
    }

    fn new(number: u32, record: Record) -> Self {
        let step = |(at, ran): (usize, &Ran)| {
            let said =
                record.pieces.iter().find(|piece| matches!(piece, Piece::Result(it) if *it == at));
            PastStep {
                step: ran.step.clone(),
                calls: ran.calls.clone(),
                ok: ran.state == State::Ok,
                state: ran.state,
                result: ran
                    .output()
                    .map_or_else(|| ran.code.clone().into(), |output| output.value()),
                said: said.map(|piece| Part::join(&record.parts_of(piece))),
                ms: ran.ms,
            }
        };
        let unfinished = record.answer().filter(|it| it.view == View::Prose { unfinished: true });
        Self {
            number,
            steps: record.ran.iter().enumerate().map(step).collect(),
            parts: citation::reply(&record),
            answered: record.answer().is_some() && unfinished.is_none(),
            unfinished: Part::join(unfinished),
            error: record.error(),
            text: record.sentence,
            attachments: record.attachments.into_iter().map(|it| it.name).collect(),
            source: record.source,
            exposed: record.exposed,
            status: record.status,
            reply: record.reply,
            model_calls: record.model_calls,
        }
    }
}

impl PastOrder {
    pub fn of(store: &Store, conversation: &str, number: u32) -> Result<Self, Problem> {
        let Record { order, sentence, attachments, follows, .. } =
            store.turn(conversation, number)?;
        Ok(match order {
            Some(order) => Self { order, attachments, follows: follows.unwrap_or(number - 1) },
            None => Self { order: Order::Repeat(sentence), attachments, follows: number },
        })
    }
}
