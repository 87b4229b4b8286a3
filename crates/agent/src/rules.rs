//! Everyday commands, understood without a model.
//!
//! A rule acts only when the whole sentence is accounted for and every name in it stands for
//! something that exists. A wrong action is far worse than a model call.

use jiff::ZonedDateTime;
use jipsa_language::{AGAIN, Command, Error, Grammar, Text};
use jipsa_messages::{Problem, problem};
use jipsa_toolbox::{Calls, Context, Fallback, Memo, Miss, Seen, ToolCall, Toolbox};

use crate::plan::{Plan, Step, Then};

/// The toolboxes' patterns and intents. Nothing is parsed before a sentence needs it.
pub struct Rules {
    pub(crate) toolboxes: Vec<Toolbox>,
    pub(crate) grammar: Grammar,
}

pub enum Understood {
    Plan {
        plan: Plan,
        /// Whether it lists what might have been meant, in place of acting.
        asks_which: bool,
    },
    /// "Do that again."
    Again,
    Not(Miss),
}

impl Rules {
    /// An earlier toolbox's readings come first, so a program goes before a file of its name.
    pub fn new(toolboxes: Vec<Toolbox>) -> Self {
        Self { grammar: Grammar::new(toolboxes.iter().map(Toolbox::section)), toolboxes }
    }

    /// The first reading of a sentence that makes a plan. `seen` has the oldest turn first.
    pub fn understand(
        &self,
        sentence: &str,
        seen: &[Seen<'_>],
        now: &ZonedDateTime,
    ) -> Result<Understood, Problem> {
        let (sentence, memo) = (self.read(sentence)?, Memo::default());
        let question = seen.last().and_then(|turn| turn.question);
        let seen = &Vec::from_iter(seen.iter().filter(|turn| !turn.is_talk).cloned());
        let context =
            Context { seen, question, ..Context::new(&self.grammar, &sentence, now, &memo) };
        let mut reason = Miss::Unsure;
        for reading in &sentence.readings() {
            if reading[0].intent == AGAIN && !sentence.is_question() {
                return Ok(Understood::Again);
            }
            if matches!(reason, Miss::Incomplete(_)) && reading.iter().any(Command::is_last_resort)
            {
                break;
            }
            match self.calls(Context { reading, ..context }) {
                Ok(calls) => {
                    let asks_which = calls.last().is_some_and(|call| call.asks_which);
                    let is_for_answer = calls.iter().any(|call| call.is_for_answer);
                    let then = if is_for_answer { Then::Answer } else { Then::Done };
                    return Ok(Understood::Plan { plan: Plan { then, ..plan(calls) }, asks_which });
                }
                // What is asked or offered would leave the sentence's other commands undone.
                Err(Miss::Incomplete(_) | Miss::Near(..)) if reading.len() > 1 => {}
                Err(miss) if weight(&miss) > weight(&reason) => reason = miss,
                Err(_) => {}
            }
        }
        Ok(Understood::Not(reason))
    }

    /// Whether what a sentence means moves with time, as with "open my latest download".
    pub(crate) fn is_timely(&self, sentence: &str) -> Result<bool, Problem> {
        Ok(self.read(sentence)?.contains("timely"))
    }

    /// What the first toolbox that has something offers for a sentence that the rules missed.
    pub(crate) fn fall_back(
        &self,
        sentence: &str,
        miss: &Miss,
        now: &ZonedDateTime,
    ) -> Option<Fallback> {
        let (sentence, memo) = (self.read(sentence).ok()?, Memo::default());
        let context = Context::new(&self.grammar, &sentence, now, &memo);
        self.toolboxes.iter().find_map(|toolbox| toolbox.fall_back(&context, miss))
    }

    pub(crate) fn read<'a>(&'a self, sentence: &'a str) -> Result<Text<'a>, Problem> {
        self.grammar.read(sentence).map_err(broken)
    }

    fn calls(&self, context: Context<'_>) -> Calls {
        let mut planned = Vec::new();
        for command in context.reading {
            let context = Context { planned: &planned, ..context };
            let calls = self.toolboxes.iter().find_map(|toolbox| toolbox.plan(command, &context));
            planned.extend(calls.ok_or(Miss::Unsure)??);
        }
        Ok(planned)
    }
}

/// Of all the readings' misses, the user hears of the first with the most weight.
fn weight(miss: &Miss) -> u8 {
    match miss {
        Miss::Unsure => 0,
        Miss::Absent(_) | Miss::Misspelled(_) | Miss::Unclear(_) => 1,
        Miss::Telling(_) => 2,
        Miss::Near(..) => 3,
        Miss::Incomplete(_) => 4,
    }
}

pub(crate) fn plan(calls: impl IntoIterator<Item: Into<ToolCall>>) -> Plan {
    let steps = (1..).zip(calls).map(|(number, call)| step(number, call)).collect();
    Plan { steps, ..Plan::default() }
}

pub(crate) fn step(number: usize, call: impl Into<ToolCall>) -> Step {
    let ToolCall { tool, args } = call.into();
    Step { id: format!("s{number}"), tool, args, each: None }
}

pub(crate) fn broken(fault: Error) -> Problem {
    problem!("patterns_broken", fault = fault)
}
