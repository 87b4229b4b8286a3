//! From a command that the grammar has read to calls of tools, with no model.
//!
//! An intent makes calls only if every name in the command stands for something that exists.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use jiff::ZonedDateTime;
use jiff::civil::Date;
use jipsa_language::{Command, Grammar, Slots, Text};
use jipsa_messages::{Message, Problem};
use rmcp::model::JsonObject;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Seen, Thing, Tool};

/// The name in an `[intent]` line of the toolbox's patterns, and what plans such a command.
pub type Intent<H> = (&'static str, fn(&Slots<'_>, &H, &Context<'_>) -> Calls);

pub type Calls = Result<Vec<Planned>, Miss>;

/// A call that a rule has planned.
#[derive(Debug, Clone)]
pub struct Planned {
    pub tool: &'static str,
    pub arguments: JsonObject,
    /// What "it" means in the rest of the sentence.
    pub about: Option<Thing>,
    /// It lists what might have been meant, in place of acting, so the reply asks which.
    pub asks_which: bool,
    /// Its result is not the reply, but what a model writes the reply from.
    pub is_for_answer: bool,
}

/// Why one reading of a sentence makes no plan.
#[derive(Debug, Clone)]
pub enum Miss {
    Unsure,
    /// A name stands for nothing.
    Absent(Problem),
    /// A name stands for nothing, but is close to one that does.
    Misspelled(Problem),
    /// Nothing shows what "it" is.
    Unclear(Problem),
    /// The likeliest reason, whatever other readings lack.
    Telling(Problem),
    /// A plausible reading, with what it does in a few words: "Open Firefox". It is offered, and
    /// never done unasked.
    Near(Vec<Planned>, Message),
    /// See [`Miss::ask`].
    Incomplete(Question),
}

/// What is asked for a value that a command lacks. A conversation stores it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Question {
    /// The tool whose intent asks.
    pub tool: String,
    pub words: Message,
    topic: String,
    known: Value,
}

/// A search for a sentence that no rule takes, when there is no model.
#[derive(Debug)]
pub struct Fallback {
    pub call: Planned,
    /// The least that it must find to be shown.
    pub worth_showing: Finding,
    /// The sentence names what to look for, so its matches go before any offer.
    pub is_asked_for: bool,
    /// The fields of its result that list what it found.
    pub matches: &'static str,
    pub guesses: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    Nothing,
    Guesses,
    Matches,
}

/// What a command's names and pronouns are resolved against, beside the toolbox's host.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub grammar: &'a Grammar,
    pub sentence: &'a Text<'a>,
    /// All the commands that the sentence is being read as.
    pub reading: &'a [Command<'a>],
    /// What those before this one have asked for.
    pub planned: &'a [Planned],
    /// Oldest first, without the turns that only talked.
    pub seen: &'a [Seen<'a>],
    /// What the turn just before this one asked.
    pub question: Option<&'a Question>,
    pub now: &'a ZonedDateTime,
    pub memo: &'a Memo,
}

/// What has been looked up for one sentence, which all of its readings share.
#[derive(Default)]
pub struct Memo(RefCell<Vec<Rc<dyn Any>>>);

impl<T: Tool + Serialize> From<T> for Planned {
    fn from(call: T) -> Self {
        let mut arguments = json!(call).as_object_mut().map(std::mem::take).unwrap_or_default();
        arguments.retain(|_, value| !value.is_null());
        Self { tool: T::NAME, arguments, about: None, asks_which: false, is_for_answer: false }
    }
}

impl Miss {
    /// Asks for the one value that is missing. The intent that takes the answer gets `known` back
    /// from [`Context::asked`].
    pub fn ask(topic: &str, words: Message, known: &impl Serialize) -> Self {
        let (tool, topic) = (String::new(), topic.to_owned());
        Self::Incomplete(Question { tool, words, topic, known: json!(known) })
    }

    pub fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Unsure | Self::Near(..) | Self::Incomplete(_) => None,
            Self::Absent(it) | Self::Misspelled(it) | Self::Unclear(it) | Self::Telling(it) => {
                Some(it)
            }
        }
    }
}

impl<'a> Context<'a> {
    /// For a sentence that follows nothing, before any of it is read.
    pub fn new(
        grammar: &'a Grammar,
        sentence: &'a Text<'a>,
        now: &'a ZonedDateTime,
        memo: &'a Memo,
    ) -> Self {
        Self { grammar, sentence, reading: &[], planned: &[], seen: &[], question: None, now, memo }
    }

    pub fn today(&self) -> Date {
        self.now.date()
    }

    /// The previous turn's call of a tool, with its result unless that turn was a dry run.
    pub fn last<T: Tool<Output: DeserializeOwned>>(&self) -> Option<(T, Option<T::Output>)> {
        self.all_last().pop()
    }

    /// Like [`Self::last`], for a turn that called the tool several times.
    pub fn all_last<T: Tool<Output: DeserializeOwned>>(&self) -> Vec<(T, Option<T::Output>)> {
        let calls = self.seen.last().into_iter().flat_map(|turn| &turn.calls);
        let typed = calls.filter(|call| call.tool == T::NAME).filter_map(|call| {
            let result = call.result.and_then(|data| T::Output::deserialize(data).ok());
            Some((T::deserialize(call.arguments).ok()?, result))
        });
        typed.collect()
    }

    /// What was known already, if the previous turn [asked](Miss::ask) about this topic.
    pub fn asked<K: DeserializeOwned>(&self, topic: &str) -> Option<K> {
        K::deserialize(&self.question.filter(|question| question.topic == topic)?.known).ok()
    }

    /// A slot's words, unless they may hold more than a topic: a pronoun, a condition, a command.
    pub fn topic<'s>(&self, slots: &Slots<'s>, name: &str) -> Result<&'s str, Miss> {
        let is_topic = |words: &&str| {
            let words = self.sentence.part(words);
            !words.is("no-topic") && !words.contains("clause")
        };
        slots.get(name).filter(is_topic).ok_or(Miss::Unsure)
    }

    /// The one thing that was last acted on, in this sentence or in an earlier one.
    pub fn it(&self) -> Option<&Thing> {
        let said: Vec<_> = self.planned.iter().map(|call| call.about.as_ref()).collect();
        let earlier = self.seen.iter().rev().map(|turn| &turn.things);
        for things in Some(&said).filter(|said| !said.is_empty()).into_iter().chain(earlier) {
            let mut others = things.iter().filter(|thing| **thing != Some(&Thing::Sound));
            match (others.next(), others.next()) {
                (None, _) if !things.is_empty() => {}
                (Some(only), None) => return *only,
                _ => break,
            }
        }
        None
    }
}

impl Memo {
    pub fn get_or_make<T: 'static>(&self, make: impl FnOnce() -> T) -> Rc<T> {
        let known = self.0.borrow().iter().find_map(|it| it.clone().downcast().ok());
        known.unwrap_or_else(|| {
            let made = Rc::new(make());
            self.0.borrow_mut().push(made.clone());
            made
        })
    }
}

/// The variant of an argument that a tag names, as in `[sort=newest]`.
pub fn variant<T: DeserializeOwned>(slots: &Slots<'_>, tag: &str) -> Option<T> {
    T::deserialize(json!(slots.get(tag)?)).ok()
}
