//! What a turn says.

use jipsa_messages::{Message, Problem, clip, message, problem};
use jipsa_secrets::HIDDEN;
use jipsa_toolbox::{Part, View};
use parking_lot::Mutex;
use serde_json::Value;

use crate::context::Context;
use crate::event::Event;
use crate::output::Output;
use crate::record::{LONGEST_RESULT, Piece, Ran, Record, State};
use crate::stop::Stop;

/// Adds the pieces of the reply to a turn's record.
pub(super) struct Reply<'a> {
    context: &'a Context<'a>,
    /// The answer so far.
    streamed: Mutex<String>,
    has_stopped: bool,
    /// What is wrong without stopping the turn.
    pub(super) notices: Vec<Problem>,
    /// The matches and the guesses of the search that stood in for a model.
    pub(super) found: [Vec<Value>; 2],
    /// What goes after a failure.
    pub(super) advice: Option<Part>,
}

impl<'a> Reply<'a> {
    pub(super) fn new(context: &'a Context<'a>, notices: Vec<Problem>) -> Self {
        let (streamed, has_stopped, found, advice) = Default::default();
        Self { context, streamed, has_stopped, notices, found, advice }
    }

    /// Adds the results of the `wanted` steps, but for those that only fed a later step. A turn
    /// that stopped tells every action, since trying again would repeat it.
    pub(super) fn show_results(&self, record: &mut Record, wanted: impl Fn(&Ran) -> bool) {
        for (at, own) in record.ran.iter().enumerate().filter(|(_, ran)| wanted(ran)) {
            let (later, gave) = (&record.ran[at + 1..], &own.gave);
            // A repair goes over a list again, and gives what had gone well once more.
            let is_retold = |part| later.iter().any(|ran| ran.gave.parts.contains(part));
            let has_fed = later.iter().any(|ran| ran.step.mentions(&own.step.id));
            if has_fed && !(self.has_stopped && own.is_action)
                || own.state != State::Ok && gave.parts.iter().all(is_retold)
            {
                continue;
            }
            record.pieces.push(match &gave.data {
                _ if gave.parts.iter().any(|part| !part.text.trim().is_empty()) => {
                    Piece::Result(at)
                }
                _ if gave.is_empty_handed() => self.own(message!("not_found")),
                Some(data) => Piece::Own(clip(&data.to_string(), LONGEST_RESULT).into()),
                None => self.own(message!("done")),
            });
        }
    }

    /// Adds to a list of files that none of them was opened, and what to say next.
    pub(super) fn ask_which(&self, asks_which: bool, record: &mut Record) {
        if asks_which && record.outputs().last().is_some_and(|listed| !listed.is_empty_handed()) {
            record.pieces.push(self.own(match self.context.input.conversation {
                Some(_) => message!("which_by_number"),
                None => message!("which_by_name"),
            }));
        }
    }

    pub(super) fn stream(&self, delta: &str) {
        self.streamed.lock().push_str(delta);
        self.context.listener.event(&Event::Text { delta: delta.to_owned() });
    }

    pub(super) fn add_answer(&mut self, answer: String, record: &mut Record) {
        if answer.contains(HIDDEN) && record.outputs().any(Output::has_secrets) {
            self.notices.push(problem!("secret_hidden"));
        }
        record.say(Part::new(answer, View::Prose { unfinished: false }));
    }

    /// Whoever has been shown the reply piece by piece is shown this piece too.
    pub(super) fn add_aside(&self, aside: &str, record: &mut Record) {
        if aside.is_empty() {
            return;
        } else if !self.streamed.lock().is_empty() {
            self.context.listener.event(&Event::Text { delta: format!("\n\n{aside}") });
        }
        record.pieces.push(Piece::Aside(aside.to_owned()));
    }

    /// Replaces the reply by what was done before the turn stopped, and why it did.
    pub(super) fn explain(&mut self, stop: &Stop, record: &mut Record) {
        let unfinished = record.answer().is_none();
        self.has_stopped = true;
        record.pieces.clear();
        let Some(problem) = stop.problem() else {
            self.show_results(record, |ran| ran.is_action);
            record.pieces.push(self.own(message!("not_found")));
            let guesses = record.ran.iter().enumerate().filter(|(_, ran)| ran.gave.has_guesses());
            return record.pieces.extend(guesses.map(|(at, _)| Piece::Result(at)));
        };
        // Half an answer says more than the results that it was written from.
        let answer = std::mem::take(self.streamed.get_mut());
        self.show_results(record, |ran| answer.is_empty() || ran.is_action);
        let answer = (!answer.is_empty()).then(|| Part::new(answer, View::Prose { unfinished }));
        record.pieces.extend(answer.map(Piece::Own));
        record.add_problem(problem, self.context.input.lang);
        record.pieces.extend(self.advice.take().map(Piece::Own));
    }

    fn own(&self, message: Message) -> Piece {
        Piece::Own(message.render(self.context.input.lang).into())
    }
}
