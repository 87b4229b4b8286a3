//! What each file's words, name and folders have of a query.

use rayon::prelude::*;

use super::Query;
use super::postings::{Holding, Postings, merge};
use super::query::Topic;
use super::windows::Occurrence;
use crate::Kind;
use crate::dates::Agreement;
use crate::roots::Roots;
use crate::store::{File, Snapshot};

/// In a longer query, a word such as "video" is part of a statement and names no kind of file.
const MOST_TOPICS_WITH_KIND: usize = 5;
/// A file's dates are looked at if it has this much of what else was asked for.
const WORTH_DATING: f32 = 0.3;

/// The places that are looked at in one text: all that the commonest words have in a novel.
const MOST_OCCURRENCES: usize = 20_000;

/// How well each file's words match a query.
pub(super) struct Words {
    /// By [`File::number`].
    pub(super) tallies: Vec<Tally>,
    /// Each term's share of the query. Terms that no file has keep theirs, so that matching only
    /// the common words of a query scores low.
    pub(super) shares: Vec<f32>,
    pub(super) demand: Demand,
}

/// What a query asks of any file.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Demand {
    /// How much it says, counted in words that just one file has.
    pub(super) substance: f32,
    /// The share of its topics that are everyday words.
    pub(super) everyday: f32,
    /// The share of those that no file has in any form.
    pub(super) unheard: f32,
    /// How many topics it has, counting small ones by their weight.
    pub(super) topics: f32,
    pub(super) is_one_word: bool,
    pub(super) is_korean: bool,
}

/// What one file has. A share counts each topic by its weight and its rarity.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally {
    /// BM25: 1 for a text of average length that has each term once.
    pub(super) terms: f32,
    /// Whether it has a telling term or a topic.
    pub(super) has_any: bool,
    /// The share of the topics that it has, in the query's words or in others.
    pub(super) topics: f32,
    /// The share that it has in other words.
    pub(super) reworded: f32,
    /// The share in its name, and that in its name and folders.
    pub(super) named: f32,
    pub(super) placed: f32,
    /// The share that are everyday words.
    pub(super) everyday: f32,
    /// What its name and folders say to a date in the query: from -1 to 1.
    pub(super) dated: f32,
}

impl Words {
    pub(super) fn score(
        snapshot: &Snapshot,
        roots: &Roots,
        query: &Query,
    ) -> tantivy::Result<Self> {
        let weighty = query.terms.iter().filter(|term| term.weight > 0.0).map(|term| &term.text);
        let forms = query.topics.iter().flat_map(|it| it.others.iter().chain([&it.terms]));
        let terms = weighty.chain(forms.flatten()).map(String::as_str).collect();
        let postings = Postings::load(snapshot, roots, terms)?;
        let tallies = vec![Tally::default(); snapshot.numbers()];
        let demand = Demand {
            topics: query.topics.iter().map(|topic| topic.weight).sum(),
            is_one_word: !query.text.contains(' '),
            is_korean: query.is_korean,
            ..Demand::default()
        };
        let mut words = Self { tallies, shares: Vec::new(), demand };
        words.count_terms(query, &postings);

        let (dates, others): (Vec<_>, Vec<_>) =
            query.topics.iter().partition(|topic| query.is_date(topic));
        for topic in others {
            let may_be_kind = query.topics.len() <= MOST_TOPICS_WITH_KIND;
            let kind = may_be_kind.then(|| Kind::from(&query.text[topic.span.clone()]));
            let files = kind
                .iter()
                .flat_map(|it| snapshot.visible().filter(|file| it.includes(&file.path)));
            words.count_topic(topic, &postings, files);
        }
        let dated = words.compare_dates(snapshot, roots, query);
        dates.into_iter().for_each(|it| words.count_topic(it, &postings, dated.iter().copied()));
        Ok(words.in_shares(postings.rarity(1)))
    }

    fn count_terms(&mut self, query: &Query, postings: &Postings<'_>) {
        let worths =
            query.terms.iter().map(|it| it.weight * postings.rarity(postings.of(&it.text).len()));
        let total = worths.clone().sum::<f32>().max(f32::MIN_POSITIVE);
        self.shares = worths.map(|worth| worth / total).collect();
        for (term, share) in query.terms.iter().zip(&self.shares) {
            for holding in postings.of(&term.text) {
                let tally = &mut self.tallies[holding.file];
                tally.terms += share * holding.strength;
                tally.has_any |= term.is_telling;
            }
        }
    }

    /// `implied` are the files that have the topic without saying so, by their kind or their date.
    fn count_topic<'a>(
        &mut self,
        topic: &Topic,
        postings: &Postings<'_>,
        implied: impl Iterator<Item = File<'a>>,
    ) {
        let own = postings.of_word(&topic.terms);
        let mut all: Vec<_> = topic.others.iter().flat_map(|it| postings.of_all(it)).collect();
        all.extend(implied.map(|file| Holding::in_name(file, 1.0)).chain(own.iter().copied()));
        merge(&mut all, f32::max);

        let worth = topic.weight * postings.rarity(all.len().max(1));
        let part = |is_so: bool| if is_so { worth } else { 0.0 };
        self.demand.substance += worth;
        self.demand.everyday += part(topic.is_everyday);
        self.demand.unheard += part(topic.is_everyday && all.is_empty());
        for holding in all {
            let tally = &mut self.tallies[holding.file];
            tally.has_any = true;
            tally.topics += worth;
            tally.reworded += worth * holding.strength;
            tally.named += part(holding.is_in_name);
            tally.placed += part(holding.is_in_path);
            tally.everyday += part(topic.is_everyday);
        }
        own.iter().for_each(|it| self.tallies[it.file].reworded -= worth * it.strength);
    }

    /// Notes what names say to the query's dates, and gives the files that agree.
    fn compare_dates<'a>(
        &mut self,
        snapshot: &'a Snapshot,
        roots: &Roots,
        query: &Query,
    ) -> Vec<File<'a>> {
        if query.dates.is_empty() {
            return Vec::new();
        }
        let bar = WORTH_DATING * self.demand.substance;
        let files = snapshot.visible().filter(|it| self.tallies[it.number()].topics >= bar);
        let judge = |file: File<'a>| (file, query.dates.agreement(roots.relative(&file.path)));
        let judged: Vec<_> = files.collect::<Vec<_>>().into_par_iter().map(judge).collect();
        for (file, agreement) in &judged {
            self.tallies[file.number()].dated = match agreement {
                Agreement::Contradicts => -1.0,
                Agreement::Silent => 0.0,
                Agreement::Allows => 0.3,
                Agreement::Likely => 0.8,
                Agreement::Agrees => 1.0,
            };
        }
        judged.into_iter().filter(|it| it.1 >= Agreement::Likely).map(|it| it.0).collect()
    }

    fn in_shares(mut self, rarest: f32) -> Self {
        let total = self.demand.substance.max(f32::MIN_POSITIVE);
        for Tally { topics, reworded, named, placed, everyday, .. } in &mut self.tallies {
            [topics, reworded, named, placed, everyday].into_iter().for_each(|it| *it /= total);
        }
        self.demand.everyday /= total;
        self.demand.unheard /= total;
        self.demand.substance /= rarest.max(f32::MIN_POSITIVE);
        self
    }
}

/// Where the query's terms stand in each of `files`: in a long text, in its likeliest parts.
pub(super) fn occurrences(
    snapshot: &Snapshot,
    query: &Query,
    files: &[File<'_>],
) -> crate::Result<Vec<Vec<Occurrence>>> {
    let terms: Vec<_> = query.terms.iter().map(|term| term.text.as_str()).collect();
    snapshot.occurrences(files, &terms, MOST_OCCURRENCES)
}
