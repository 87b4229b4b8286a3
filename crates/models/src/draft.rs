//! A reply's text as it arrives, of which only the answer is shown.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::Instant;

use crate::thinking::{self, Start};
use crate::wire::Stop;

/// How long the first words wait for a closing tag, which would show that they were thinking.
const HOLD: Duration = Duration::from_millis(500);

/// Whether a reply may start with thinking that no tag opens. Until that ends it looks like an
/// answer, so a text is held back for as long as there is reason to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Suspicion {
    None,
    Possible,
    /// This model has done so before.
    Known,
}

pub(crate) struct Draft<'a> {
    show: &'a (dyn Fn(&str) + Sync),
    text: String,
    start: Start,
    suspicion: Suspicion,
    held_until: Option<Instant>,
    /// Where each piece ends that hasn't been shown.
    unshown: VecDeque<usize>,
    /// How far the text has been shown, once the answer has begun.
    shown: Option<usize>,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(suspicion: Suspicion, show: &'a (dyn Fn(&str) + Sync)) -> Self {
        let (text, unshown) = (String::new(), VecDeque::new());
        Self { show, text, start: Start::Plain, suspicion, held_until: None, unshown, shown: None }
    }

    pub(crate) fn len(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn push(&mut self, piece: &str) {
        if self.text.is_empty() && self.suspicion == Suspicion::Possible {
            self.held_until = Some(Instant::now() + HOLD);
        }
        let was_undecided = self.rest().is_some_and(thinking::may_become_tag);
        self.text.push_str(piece);
        self.unshown.push_back(self.text.len());
        // Thinking can be long, so it isn't searched again for every word.
        if self.shown.is_none() && (was_undecided || thinking::may_close(piece)) {
            self.start = thinking::start(&self.text);
        }
        self.advance();
    }

    /// The server keeps thinking apart, so the text holds none.
    pub(crate) fn trust(&mut self) {
        self.suspicion = Suspicion::None;
    }

    pub(crate) fn held_until(&self) -> Option<Instant> {
        self.held_until
    }

    pub(crate) fn stop_holding(&mut self) {
        self.held_until = None;
        self.advance();
    }

    pub(crate) fn has_unmarked_thinking(&self) -> bool {
        thinking::is_unmarked(&self.text)
    }

    /// Shows what there is of an answer that broke off, and says whether there was any.
    pub(crate) fn abandon(&mut self) -> bool {
        self.stop_holding();
        self.shown.is_some()
    }

    /// Shows the rest of the answer, and returns all of it.
    pub(crate) fn finish(mut self, stop: Stop) -> String {
        let is_whole = stop == Stop::Finished;
        let from = match thinking::start(&self.text) {
            Start::Plain if !is_whole && self.suspicion == Suspicion::Known => self.text.len(),
            Start::Plain => 0,
            Start::Thought(end) => end,
            Start::Thinking(at) if is_whole && thinking::is_about_its_tag(&self.text[at..]) => at,
            Start::Thinking(_) => self.text.len(),
        };
        let from = thinking::skip_blank(&self.text, from);
        self.show_from(self.shown.map_or(from, |shown| shown.max(from)));
        self.text[from..].trim_end().to_owned()
    }

    /// What may be the answer so far.
    fn rest(&self) -> Option<&str> {
        match self.start {
            Start::Plain => Some(self.text.trim_start()),
            Start::Thinking(_) => None,
            Start::Thought(end) => Some(self.text[end..].trim_start()),
        }
    }

    fn advance(&mut self) {
        if let Some(from) = self.shown.or_else(|| self.answer_start()) {
            self.show_from(from);
        }
    }

    fn answer_start(&self) -> Option<usize> {
        let rest = self.rest().filter(|rest| !thinking::may_become_tag(rest))?;
        let is_suspect = match self.suspicion {
            Suspicion::None => false,
            Suspicion::Possible => {
                self.held_until.is_some() || thinking::sounds_like_thinking(rest)
            }
            Suspicion::Known => true,
        };
        (self.start != Start::Plain || !is_suspect).then_some(self.text.len() - rest.len())
    }

    fn show_from(&mut self, mut from: usize) {
        for end in self.unshown.drain(..) {
            if end > from {
                (self.show)(&self.text[from..end]);
                from = end;
            }
        }
        self.shown = Some(from);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// What is shown, and the answer, when the closing tag comes long after the first words.
    fn slowly(suspicion: Suspicion, thought: &str) -> (String, String) {
        let shown = Mutex::new(String::new());
        let show = |piece: &str| shown.lock().unwrap().push_str(piece);
        let mut draft = Draft::new(suspicion, &show);
        draft.push(thought);
        draft.stop_holding();
        draft.push("\n</think>\nYes.");
        let answer = draft.finish(Stop::Finished);
        (shown.into_inner().unwrap(), answer)
    }

    #[test]
    fn long_thinking_with_no_opening_tag_is_left_out() {
        let only_the_answer = ("Yes.".to_owned(), "Yes.".to_owned());
        assert_eq!(slowly(Suspicion::Possible, "Okay, is seven prime?"), only_the_answer);
        assert_eq!(slowly(Suspicion::Known, "Seven is odd."), only_the_answer);
        assert_eq!(slowly(Suspicion::Possible, "Seven is odd.").1, "Yes.");
    }
}
