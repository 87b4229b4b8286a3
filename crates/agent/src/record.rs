//! A turn, as a conversation remembers it. This is a stored format: a field may be added, with a
//! default, and any other change needs a migration in `store`.

use jiff::civil::DateTime;
use jipsa_hub::Arguments;
use jipsa_messages::{Kind, Lang, Problem, Report, clip};
use jipsa_toolbox::{Part, Question, Seen, SeenCall, View};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::order::{Attachment, Order};
use crate::output::{Output, without_secrets};
use crate::plan::{Plan, Source, Step, Then};

/// How far back a reference can reach.
pub(crate) const TURNS_IN_REACH: u32 = 30;
/// The bytes of one step's result that a reply shows.
pub(crate) const LONGEST_RESULT: usize = 20_000;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    pub(crate) sentence: String,
    /// Earlier releases did not note which routine a turn ran.
    pub(crate) order: Option<Order>,
    pub(crate) attachments: Vec<Attachment>,
    /// The number of the newest turn that it could refer to.
    pub(crate) follows: Option<u32>,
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
    /// What the reply is made of.
    pub(crate) pieces: Vec<Piece>,
    /// The reply as plain text.
    pub(crate) reply: String,
    pub(crate) model_calls: Option<u32>,
    /// What its reply asks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) question: Option<Question>,
    /// See [`Seen::is_talk`].
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_talk: bool,
    /// The steps that a dry run would have run.
    #[serde(skip)]
    pub(crate) rehearsed: Vec<Step>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Ok,
    Failed,
    Declined,
    NeedsModel,
    Cancelled,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Piece {
    /// The result of the step at this place in `ran`.
    Result(usize),
    Own(Part),
    /// A remark that follows the reply, and is no part of what it says.
    Aside(String),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Ran {
    pub(crate) step: Step,
    pub(crate) exposed: bool,
    pub(crate) state: State,
    /// Why it is not ok, as a problem's code.
    pub(crate) code: Option<String>,
    /// Of a step that is not ok, what those of its calls gave that went well.
    #[serde(default)]
    pub(crate) gave: Output,
    /// The real arguments of its calls, where the step has references in their place.
    #[serde(default)]
    pub(crate) calls: Vec<Arguments>,
    pub(crate) ms: Option<u32>,
    #[serde(skip)]
    pub(crate) is_action: bool,
}

/// How a step ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "StepState")]
pub enum State {
    Ok,
    Failed,
    /// It was not approved, or what it needed was not found.
    Skipped,
    /// The turn was stopped during its call, which may have taken effect.
    Unfinished,
}

impl Ran {
    pub(crate) fn begun(step: &Step, exposed: bool) -> Self {
        let (code, gave, calls, ms, is_action) = Default::default();
        Self {
            step: step.clone(),
            exposed,
            state: State::Unfinished,
            code,
            gave,
            calls,
            ms,
            is_action,
        }
    }

    pub(crate) fn fail(&mut self, problem: &Problem) {
        self.state = if problem.kind() == Kind::Declined { State::Skipped } else { State::Failed };
        self.code = Some(problem.code().to_owned());
    }

    pub(crate) fn output(&self) -> Option<&Output> {
        (self.state == State::Ok).then_some(&self.gave)
    }
}

impl Record {
    /// Stands in for a turn that could not begin, or can't be read.
    pub(crate) fn failed(problem: &Problem, lang: Lang) -> Self {
        let mut record = Self::default();
        record.add_problem(problem, lang);
        record.reply = record.text();
        record
    }

    pub(crate) fn say(&mut self, part: impl Into<Part>) {
        self.pieces.push(Piece::Own(part.into()));
    }

    pub(crate) fn add_problem(&mut self, problem: &Problem, lang: Lang) {
        self.status = match problem.kind() {
            Kind::Declined => Status::Declined,
            Kind::NeedsModel => Status::NeedsModel,
            Kind::Cancelled => Status::Cancelled,
            _ => Status::Failed,
        };
        let report = problem.report(lang);
        let text = clip(&report.to_string(), 2 * LONGEST_RESULT);
        self.say(Part::new(text, View::Problem { report }));
    }

    pub(crate) fn error(&self) -> Option<Report> {
        self.own_parts().find_map(|part| match &part.view {
            View::Problem { report } => Some(report.clone()),
            _ => None,
        })
    }

    /// What a model wrote as the reply, whole or not.
    pub(crate) fn answer(&self) -> Option<&Part> {
        self.own_parts().find(|part| matches!(part.view, View::Prose { .. }))
    }

    pub(crate) fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.ran.iter().filter_map(Ran::output)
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

    /// A piece as the user is shown it.
    pub(crate) fn parts_of(&self, piece: &Piece) -> Vec<Part> {
        let parts = match piece {
            Piece::Result(at) => self.gave(*at).map_or(&[][..], |output| &output.parts),
            Piece::Own(part) => return vec![part.clone()],
            Piece::Aside(text) => return vec![text.clone().into()],
        };
        let mut room = LONGEST_RESULT;
        let fit = |Part { text, view, about }: &Part| {
            let text = if room > 0 { clip(text.trim(), room) } else { String::new() };
            room = room.saturating_sub(text.len());
            Part { text, view: view.clone(), about: about.clone() }
        };
        parts.iter().map(fit).collect()
    }

    /// The reply as plain text.
    pub(crate) fn text(&self) -> String {
        join(self.pieces.iter(), |piece| Part::join(&self.parts_of(piece)))
    }

    /// Whether a planner was sent its sentence. Earlier releases named the model even with none.
    pub(crate) fn has_reached_model(&self) -> bool {
        self.source == Source::Model && self.model_calls != Some(0)
    }

    /// A password in a sentence that has reached no model must not do so later.
    pub(crate) fn concealed_sentence(&self) -> String {
        match self.has_reached_model() {
            true => self.sentence.clone(),
            false => jipsa_secrets::conceal(&self.sentence, "").into_owned(),
        }
    }

    /// The reply for a model to read.
    pub(crate) fn concealed_reply(&self) -> String {
        self.conceal(self.pieces.iter())
    }

    /// Some of the reply's pieces, without secrets or guesses.
    pub(crate) fn conceal<'a>(&self, pieces: impl Iterator<Item = &'a Piece>) -> String {
        join(pieces, |piece| match piece {
            // A result's text may have parted a secret from what shows it to be one.
            Piece::Result(at) => {
                let text = self.gave(*at).map(|it| it.concealed().text()).unwrap_or_default();
                clip(text.trim(), LONGEST_RESULT)
            }
            Piece::Own(Part { text, .. }) | Piece::Aside(text) => without_secrets(text, "").into(),
        })
    }

    pub(crate) fn seen(&self) -> Seen<'_> {
        let reply = self.pieces.iter().flat_map(|piece| match piece {
            Piece::Result(at) => self.gave(*at).map_or(&[][..], |output| &output.parts),
            Piece::Own(part) => std::slice::from_ref(part),
            Piece::Aside(_) => &[],
        });
        let things = self.ran.iter().map(|ran| {
            let mut things = ran.output()?.parts.iter().filter_map(|part| part.about.as_ref());
            things.next().filter(|_| things.next().is_none())
        });
        let is_answer = self.plan.then == Then::Answer;
        let is_users = |ran: &&Ran| ran.state == State::Ok && !ran.exposed && ran.calls.is_empty();
        let ran = self.ran.iter().filter(is_users).map(|ran| (&ran.step, ran.gave.data.as_ref()));
        let calls = ran.chain(self.rehearsed.iter().map(|step| (step, None)));
        let calls = calls.map(|(step, result)| SeenCall {
            tool: &step.tool,
            arguments: &step.args,
            result,
        });
        Seen {
            sentence: &self.sentence,
            reply: reply.collect(),
            things: things.collect(),
            is_answer,
            calls: calls.collect(),
            question: self.question.as_ref(),
            is_talk: self.is_talk,
        }
    }

    fn gave(&self, at: usize) -> Option<&Output> {
        Some(&self.ran.get(at)?.gave)
    }

    fn own_parts(&self) -> impl Iterator<Item = &Part> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Own(part) => Some(part),
            _ => None,
        })
    }
}

fn join<'a>(pieces: impl Iterator<Item = &'a Piece>, text_of: impl Fn(&Piece) -> String) -> String {
    let mut all = String::new();
    for piece in pieces {
        let text = text_of(piece);
        if !all.is_empty() && !text.is_empty() {
            all.push_str(if matches!(piece, Piece::Aside(_)) { "\n\n" } else { "\n" });
        }
        all.push_str(&text);
    }
    all
}
