//! The agenda toolbox: timers, alarms, reminders, notes, lists and memories.
//!
//! It only keeps them. The scheduler in `app` rings what is due.

mod memories;
mod notes;
mod query;
mod reminders;
mod sentences;
mod tools;

use std::sync::Arc;

use jipsa_locales::files;
use jipsa_messages::{Lang, Problem, message, problem};
use jipsa_store::Store;
use jipsa_toolbox::{Item, Part, Toolbox, View};

pub use crate::memories::briefing;
pub use crate::reminders::item;

/// What the agenda's tools share.
pub struct Agenda {
    store: Arc<Store>,
    /// Sees to it that something runs which rings reminders, and says whether anything does.
    will_ring: Box<dyn Fn() -> bool + Send + Sync>,
}

impl Agenda {
    pub fn toolbox(
        store: Arc<Store>,
        will_ring: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Toolbox {
        let rules = [
            files!("agenda.rules"),
            files!("memories.rules"),
            files!("notes.rules"),
            files!("reminders.rules"),
        ];
        tools::builder("agenda", Arc::new(Self { store, will_ring: Box::new(will_ring) }))
            .rules(rules.concat())
            .keeps_time()
            .build()
    }
}

/// A text to keep, which must have something in it.
fn kept(text: &str) -> Result<&str, Problem> {
    Some(text.trim()).filter(|it| !it.is_empty()).ok_or(problem!(Invalid: "agenda_text_empty"))
}

/// The ids of a call that acts on one thing, or on several at once.
fn ids(first: i64, others: &[i64]) -> Vec<i64> {
    [&[first], others].concat()
}

/// Lines that say what was done, and for the page the things themselves, with their buttons.
fn told(lines: impl IntoIterator<Item = String>, items: Vec<Item>, lang: Lang) -> Vec<Part> {
    const MOST_TOLD: usize = 30;
    let mut lines: Vec<_> = lines.into_iter().collect();
    if let Some(more @ 1..) = lines.len().checked_sub(MOST_TOLD) {
        lines.splice(MOST_TOLD.., [message!("reminders_and_more", count = more).render(lang)]);
    }
    let items = items.into_iter().take(MOST_TOLD).collect();
    vec![lines.join("\n").into(), Part::new(String::new(), View::List { items })]
}

/// Lines with the numbers by which the next sentence can name them.
fn numbered(first: usize, lines: impl IntoIterator<Item = String>) -> String {
    let lines = (first..).zip(lines).map(|(number, line)| format!("{number}. {line}"));
    lines.collect::<Vec<_>>().join("\n")
}
