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
/// Beside the best match, so is a file whose odds are no further behind than this, and no further
/// below [`LIKELY`] than half of it.
const LEEWAY: f32 = 2.5;
/// Many files may bear on a long statement, so each of its further topics adds this much leeway.
const LEEWAY_PER_TOPIC: f32 = 3.0;
/// Below these odds a file isn't even a guess.
const HOPELESS: f32 = -8.5;
/// The odds of a file that has all that was asked for, more or less.
const SURE: f32 = 6.0;

/// The share of the topics that is as good as all, and of the terms that must stand together.
const ALL: f32 = 0.9;
const TOGETHER: f32 = 0.6;
/// How close to a command or to chat a query is when that starts to count against every file, when
/// having its words is no longer enough, and when no file is even a guess.
const CHATTY: f32 = 0.3;
const CHAT: f32 = 0.45;
const SURELY_CHAT: f32 = 0.55;
/// The terms of some ten pages. A text many times as long has most words and meanings by chance.
const LONG: f32 = 5_000.0;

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
    /// Whether its name has another date than the one asked for, and its text doesn't make up for it.
    is_misdated: bool,
    is_guess: bool,
    /// How far behind the best match it may be.
    leeway: f32,
}

impl Evidence {
    pub(super) fn odds(&self) -> f32 {
        let odds = match self.affinity.map(|affinity| self.by_meaning_and_words(affinity)) {
            Some(odds) if self.is_understood => odds,
            Some(odds) => odds.max(self.by_words()),
            None => self.by_words(),
        };
        odds + 2.5 * self.tally.dated - 12.0 * (self.small_talk - CHATTY).max(0.0) - self.excess()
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
            is_misdated: tally.dated < 0.0 && !has_all,
            is_guess: has_all || odds >= HOPELESS && self.small_talk < SURELY_CHAT,
            leeway: LEEWAY + LEEWAY_PER_TOPIC * demand.further_topics(),
        }
    }

    fn by_meaning_and_words(&self, affinity: Affinity) -> f32 {
        let (Self { demand, tally, .. }, Affinity { best, pull, .. }) = (*self, affinity);
        let (size, detail) = (demand.size(), demand.detail());
        let meaning = (19.1 + 5.5 * size) * best - 14.3 * pull;
        // Across languages the model has to do without the words.
        let translation = f32::from(self.is_foreign) * (8.7 * size * best - 3.4);
        let wording = size * (5.0 * self.wording().powi(2) + 4.8 * self.rewording());
        // Having the topics and being close in meaning are partly the same evidence.
        let topics = tally.topics * (3.7 * tally.topics - 9.9 * best);
        let brief = topics - 3.8 * demand.unheard - 1.3 * self.lacking();
        // Korean terms are pairs of syllables, which only their order makes into words.
        let detailed = 13.0 * f32::from(demand.is_korean) * self.order;
        let prior = -1.45 - 2.5 * size + 0.15 * demand.further_topics();
        prior
            + meaning
            + translation
            + wording
            + 0.7 * tally.named
            + (1.0 - detail) * brief
            + detail * detailed
    }

    fn by_words(&self) -> f32 {
        let Self { demand, tally, .. } = *self;
        let wording = 6.4 * self.wording() + 7.2 * self.rewording() + 2.5 * tally.topics;
        let missing = 3.2 * demand.unheard + 1.9 * self.lacking();
        let prior = -5.5 + 0.5 * demand.further_topics();
        prior + demand.size() * wording + 3.7 * tally.placed + 3.4 * self.order
            - (1.0 - demand.detail()) * missing
    }

    /// About 1 for a text that quotes the query.
    fn wording(&self) -> f32 {
        0.55 * self.tally.terms / (1.0 + self.excess()) + 0.25 * self.together + 0.2 * self.order
    }

    fn rewording(&self) -> f32 {
        self.tally.reworded / (1.0 + self.excess())
    }

    /// The share of the query that is everyday words which the file has in no form.
    fn lacking(&self) -> f32 {
        self.demand.everyday - self.tally.everyday
    }

    fn excess(&self) -> f32 {
        (self.length as f32 / LONG).max(1.0).ln()
    }
}

impl Demand {
    fn size(self) -> f32 {
        self.substance.ln_1p()
    }

    /// From 0 for a few everyday words to 1 for a statement with several rare ones.
    fn detail(self) -> f32 {
        (self.substance * (1.0 - self.everyday) / 1.5 - 1.0).clamp(0.0, 1.0)
    }

    /// How many topics it has beyond those of an everyday question.
    fn further_topics(self) -> f32 {
        (self.topics - 4.0).clamp(0.0, 4.0)
    }
}

impl Verdict {
    pub(super) fn is_match(self) -> bool {
        self.is_literal || self.odds >= LIKELY && !self.is_misdated
    }

    /// Whether it is worth showing beside the `best` match.
    pub(super) fn rivals(self, best: Self) -> bool {
        let bar = (best.odds - self.leeway).max(LIKELY - self.leeway / 2.0);
        self.is_literal || self.odds >= bar && !self.is_misdated
    }

    pub(super) fn is_guess(self) -> bool {
        self.is_guess
    }

    /// The odds for showing: under a half for a guess, and about 1 for a match that is sure.
    pub(super) fn score(self, is_match: bool) -> f32 {
        let lead = self.odds - LIKELY;
        if is_match {
            let above_zero = lead.max(0.0) + (-lead.abs()).exp().ln_1p();
            0.5 + above_zero / SURE / 2.0
        } else {
            0.5 / (1.0 + (-lead / SURE).exp())
        }
    }
}
