//! Weighs what is known of a file into the odds that it is the one asked for.
//!
//! The odds are logarithmic, and stand against there being no such file. So a weak match stays
//! weak even when it is the best there is, and a file that is still waiting for its vectors can be
//! ranked by its words among those that have them. `docs/search-quality.md` says how the weights
//! were fitted.

use super::meaning::Affinity;
use super::words::{Demand, Tally};

/// A file with these odds is a match.
const LIKELY: f32 = 0.0;
/// Beside a match, so is a file whose odds are this little below both that match's and [`LIKELY`].
const RIVAL: f32 = 2.5;
/// Below these odds a file isn't even a guess.
const HOPELESS: f32 = -7.5;
/// The odds of a file that has all that was asked for, more or less.
const SURE: f32 = 6.0;

/// The share of the topics that is as good as all, and of the terms that must stand together.
const ALL: f32 = 0.9;
const TOGETHER: f32 = 0.6;
/// How close to a command or to chat a query may be before that counts against every file, and how
/// close it is when it is one.
const CHATTY: f32 = 0.3;
const CHAT: f32 = 0.45;
/// The terms of a book. A text many times as long has most words by chance.
const BOOK: f32 = 20_000.0;

/// What is known of one file and one query.
#[derive(Debug, Clone, Copy)]
pub(super) struct Evidence {
    pub(super) demand: Demand,
    /// How close the query is to a command or to chat.
    pub(super) small_talk: f32,
    pub(super) tally: Tally,
    /// The share of the terms in the window that has most, and of the neighbours in it.
    pub(super) together: f32,
    pub(super) order: f32,
    pub(super) affinity: Option<Affinity>,
    /// Whether all of the text has vectors, so that being far in meaning tells against it.
    pub(super) is_understood: bool,
    pub(super) is_foreign: bool,
    /// The terms of the text.
    pub(super) length: u32,
}

/// What the evidence comes to.
#[derive(Debug, Clone, Copy)]
pub(super) struct Verdict {
    pub(super) odds: f32,
    /// Whether the file has just what was typed, which makes it a match whatever the odds.
    is_literal: bool,
    is_guess: bool,
    /// How far behind the best match it may be.
    leeway: f32,
}

impl Evidence {
    pub(super) fn odds(&self) -> f32 {
        let by_meaning = self.affinity.map(|affinity| self.by_meaning_and_words(affinity));
        let odds = match by_meaning {
            Some(odds) if self.is_understood => odds,
            Some(odds) => odds.max(self.by_words()),
            None => self.by_words(),
        };
        odds + 2.0 * self.tally.dated
            - 12.0 * (self.small_talk - CHATTY).max(0.0)
            - 1.5 * (self.length as f32 / BOOK).ln_1p()
    }

    pub(super) fn verdict(&self) -> Verdict {
        let Self { demand, tally, .. } = *self;
        let is_chat = self.small_talk > CHAT && !demand.is_one_word;
        let has_all = tally.topics >= ALL;
        let is_together = self.together >= TOGETHER || demand.is_one_word && tally.reworded <= 0.0;
        let is_quoted = (has_all && is_together || self.order >= ALL) && !is_chat;
        let odds = self.odds();
        Verdict {
            odds,
            is_literal: (is_quoted || tally.placed >= ALL) && tally.dated >= 0.0,
            is_guess: has_all || odds >= HOPELESS && !is_chat,
            leeway: RIVAL,
        }
    }

    fn by_meaning_and_words(&self, affinity: Affinity) -> f32 {
        let (Self { demand, tally, .. }, Affinity { best, opening, pull, .. }) = (*self, affinity);
        let size = demand.substance.ln_1p();
        -9.3 + 4.0 * size + 27.4 * best + 2.9 * opening - 14.0 * pull
            + 3.5 * tally.topics
            + 3.1 * f32::from(tally.topics >= ALL)
            - 16.7 * best * tally.topics
            + 0.3 * tally.terms
            + 4.3 * tally.reworded
            + 2.8 * tally.named
            + 2.2 * self.order
            - 4.0 * demand.unheard
            - 3.2 * (demand.everyday - tally.everyday)
            - 0.7 * f32::from(self.is_foreign)
    }

    fn by_words(&self) -> f32 {
        let Self { demand, tally, .. } = *self;
        let size = demand.substance.ln_1p();
        -10.5
            + 4.7 * size
            + 2.6 * tally.topics
            + 1.0 * f32::from(tally.topics >= ALL)
            + 0.5 * self.together
            + 3.3 * tally.terms
            + 7.4 * tally.reworded
            + 3.9 * tally.named
            + 4.2 * self.order
            - 1.3 * demand.unheard
            - 1.4 * (demand.everyday - tally.everyday)
    }
}

impl Verdict {
    pub(super) fn is_match(self) -> bool {
        self.is_literal || self.odds >= LIKELY
    }

    /// Whether it is worth showing beside the `best` match.
    pub(super) fn rivals(self, best: Self) -> bool {
        self.is_literal || self.odds >= (best.odds - self.leeway).max(LIKELY - self.leeway / 2.0)
    }

    pub(super) fn is_guess(self) -> bool {
        self.is_guess
    }

    /// The odds for showing: a half where matches begin, and about 1 for a sure one.
    pub(super) fn score(self) -> f32 {
        match (self.odds - LIKELY) / SURE {
            above @ 0.0.. => (1.0 + above) / 2.0,
            below => below.exp() / 2.0,
        }
    }
}
