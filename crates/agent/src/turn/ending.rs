//! How a turn ends: its reply, its status, and what the conversation keeps of it.

use std::sync::atomic::Ordering;
use std::sync::{MutexGuard, PoisonError};

use jipsa_messages::{Problem, message};

use super::{Stop, Turn};
use crate::clip;
use crate::event::{Done, Event, Status};
use crate::guesses::NEAR;
use crate::output::Output;
use crate::record::Ran;

const LONGEST_RESULT_IN_REPLY: usize = 20_000;

impl Turn<'_> {
    /// The texts of the results, but for those that only fed a later step.
    pub(super) fn results(&self) -> String {
        let ran = &self.record.ran;
        let is_final = |&(at, own): &(usize, &Ran)| {
            !ran[at + 1..].iter().any(|later| later.step.mentions(&own.step.id))
        };
        let outputs = ran.iter().enumerate().filter(is_final).filter_map(|(_, ran)| ran.output());
        let text = |output: &Output| match (output.text.trim(), &output.data) {
            ("", _) if output.is_empty_handed() => message!("not_found").render(self.input.lang),
            ("", Some(data)) => clip(&data.to_string(), LONGEST_RESULT_IN_REPLY),
            ("", None) => message!("done").render(self.input.lang),
            (text, _) => clip(text, LONGEST_RESULT_IN_REPLY),
        };
        outputs.map(text).collect::<Vec<_>>().join("\n")
    }

    /// Adds to a list of files that none of them was opened, and what to say next.
    fn asking_which(&self, list: String) -> String {
        let listed = self.record.ran.last().and_then(Ran::output);
        let question = match self.input.conversation {
            _ if listed.is_none_or(Output::is_empty_handed) => return list,
            Some(_) => message!("which_by_number"),
            None => message!("which_by_name"),
        };
        format!("{list}\n{}", question.render(self.input.lang))
    }

    pub(super) fn finish(mut self, outcome: Result<String, Stop>) -> Done {
        let lang = self.input.lang;
        let (mut reply, failure) = match outcome {
            Ok(list) if self.is_doubtful => (self.asking_which(list), None),
            Ok(reply) => (reply, None),
            Err(Stop::NotFound) => {
                let mut told = self.ledger.deeds();
                told.push(message!("not_found").render(lang));
                let guesses: Vec<_> = self.record.guesses().map(String::from).collect();
                self.record.only_guesses = !guesses.is_empty();
                told.extend(guesses);
                (lines(told), None)
            }
            Err(Stop::Step(problem) | Stop::Error(problem)) => {
                (self.explain(&problem), Some(problem))
            }
        };
        if self.was_cut.load(Ordering::Relaxed) && failure.is_none() {
            reply = self.with_postscript(reply, &message!("answer_cut").render(lang));
        }
        let status = match failure.as_ref().map(Problem::code) {
            None => Status::Ok,
            Some("declined" | "denied") => Status::Declined,
            Some("needs_model") => Status::NeedsModel,
            Some("cancelled") => Status::Cancelled,
            Some(_) => Status::Failed,
        };
        let (model_calls, tokens) = *self.meter.used();
        let error = failure.map(|problem| problem.report(lang));
        (self.record.status, self.record.reply) = (status, reply.clone());
        (self.record.error, self.record.model_calls) = (error.clone(), Some(model_calls));
        let turn = self.remember();
        let unsaved = self.agent.store.take_unsaved();
        self.notices.extend(unsaved.filter(|it| !self.notices.contains(it)));
        Done {
            status,
            reply,
            model_calls,
            tokens,
            error,
            notices: self.notices.iter().map(|notice| notice.report(lang)).collect(),
            hits: (status == Status::NeedsModel).then(|| self.found("hits")),
            near: (status == Status::NeedsModel).then(|| self.found(NEAR)),
            turn,
        }
    }

    /// Whoever has been shown the reply piece by piece is shown this piece too.
    pub(super) fn with_postscript(&self, reply: String, postscript: &str) -> String {
        if postscript.is_empty() {
            return reply;
        }
        let delta = format!("\n\n{postscript}");
        if !self.streamed().is_empty() {
            self.listener.event(&Event::Text { delta: delta.clone() });
        }
        reply + &delta
    }

    pub(crate) fn streamed(&self) -> MutexGuard<'_, String> {
        self.streamed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds the turn to its conversation, and returns its number there.
    fn remember(&mut self) -> Option<u32> {
        let conversation = self.input.conversation?;
        if self.input.dry_run || self.record.sentence.is_empty() {
            return None;
        } else if self.record.status != Status::Ok {
            let unfinished = self.streamed().clone();
            self.record.unfinished = unfinished;
        }
        let added = self.agent.store.add_turn(conversation, &self.record);
        added.map_err(|problem| self.notices.push(problem)).ok()
    }

    /// What was done before a failure, the failure, and whatever else is known about it.
    fn explain(&self, problem: &Problem) -> String {
        let lang = self.input.lang;
        let absent = self.absent.as_ref().filter(|_| problem.code() == "needs_model");
        let absent = absent.map(|absent| absent.report(lang).message).unwrap_or_default();
        // Half an answer says more than the results that it was written from.
        let streamed = self.streamed().clone();
        let results = if streamed.is_empty() { self.results() } else { streamed };
        // A step over a list that failed half-way has no result, but has done things.
        let mut told = self.ledger.deeds();
        told.retain(|deed| !results.contains(deed));
        told.extend([results, absent, problem.report(lang).to_string(), self.record.reply.clone()]);
        lines(told)
    }
}

fn lines(parts: impl IntoIterator<Item = String>) -> String {
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    parts.map(|part| clip(&part, 2 * LONGEST_RESULT_IN_REPLY)).collect::<Vec<_>>().join("\n")
}
