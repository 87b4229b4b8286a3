//! The files that a model's text names.

use std::collections::BTreeSet;

use jipsa_toolbox::{FileCard, Thing};

use super::{Cards, Cited, Mention};

const SLASHES: [char; 2] = ['/', '\\'];

struct Candidate<'a> {
    card: FileCard,
    /// What was read of it.
    texts: Vec<&'a str>,
}

pub(super) fn mentions(text: &str, question: &str, cards: &Cards<'_>) -> Vec<Mention> {
    let candidates = candidates(cards);
    let (mut mentions, mut taken) = (Vec::new(), 0);
    for (start, _) in text.char_indices() {
        let (before, rest) = text.split_at(start);
        // `a.txt` is not cited by `data.txt`.
        if start < taken || before.ends_with(|c: char| c.is_alphanumeric()) {
            continue;
        }
        let length = |it: &Candidate<'_>| spelled(rest, &it.card.name);
        let Some(longest) = candidates.iter().filter_map(length).max() else { continue };
        let named = candidates.iter().filter(|it| length(it) == Some(longest));
        let claim = before[taken..].rsplit('\n').find(|line| line.contains(char::is_alphanumeric));
        taken = start + longest;
        if let Some(file) = meant(named.collect(), claim.unwrap_or_default(), question) {
            mentions.push((start..taken, Cited::File { file: file.card.clone() }));
        }
    }
    mentions
}

fn candidates<'a>(cards: &Cards<'a>) -> Vec<Candidate<'a>> {
    let found = cards.files.iter().map(|&card| (card.clone(), None));
    let read = cards.texts.iter().filter_map(|&(thing, text)| {
        let Thing::File { path } = thing else { return None };
        let name = path.rsplit(SLASHES).next()?.to_owned();
        Some((FileCard { path: path.clone(), name, ..FileCard::default() }, Some(text)))
    });
    let mut all: Vec<Candidate<'a>> = Vec::new();
    for (card, text) in found.chain(read).filter(|(card, _)| !card.name.is_empty()) {
        match all.iter_mut().find(|known| known.card.path == card.path) {
            Some(known) => known.texts.extend(text),
            None => all.push(Candidate { card, texts: Vec::from_iter(text) }),
        }
    }
    all
}

/// The bytes that `name` takes at the start of `text`, where Markdown's signs may be escaped.
fn spelled(text: &str, name: &str) -> Option<usize> {
    let mut rest = text;
    for c in name.chars() {
        let escaped = rest.strip_prefix('\\').filter(|_| c.is_ascii_punctuation());
        rest = escaped.and_then(|it| it.strip_prefix(c)).or_else(|| rest.strip_prefix(c))?;
    }
    // A Korean particle may follow at once.
    (!rest.starts_with(|c: char| c.is_ascii_alphanumeric())).then_some(text.len() - rest.len())
}

/// Of files with one name: the one whose folder is written before it, or else that says what is
/// claimed, or that was asked about, or read. Where nothing tells them apart, none.
fn meant<'a, 'b>(
    mut named: Vec<&'a Candidate<'b>>,
    claim: &str,
    question: &str,
) -> Option<&'a Candidate<'b>> {
    if named.len() == 1 {
        return named.pop();
    }
    let evidence = |Candidate { card, texts }: &Candidate<'_>| {
        let folders = card.path.rsplit(SLASHES).skip(1).zip(claim.rsplit(SLASHES).skip(1));
        let written =
            folders.take_while(|(own, written)| written.ends_with(own) && claim.ends_with(SLASHES));
        let held = texts.iter().copied().chain([&*card.path, &card.snippet]).flat_map(words);
        let held: BTreeSet<_> = held.collect();
        let shared = |text| words(text).filter(|word| held.contains(word)).count();
        (written.count(), shared(claim), shared(question), !texts.is_empty())
    };
    let mut weighed: Vec<_> = named.into_iter().map(|it| (evidence(it), it)).collect();
    weighed.sort_by_key(|(evidence, _)| *evidence);
    let (best, file) = weighed.pop()?;
    weighed.last().is_none_or(|(second, _)| *second < best).then_some(file)
}

/// Numbers apart from the letters that they touch, as in 500만원.
fn words(text: &str) -> impl Iterator<Item = String> {
    let runs =
        text.split(|c: char| !c.is_alphabetic()).chain(text.split(|c: char| !c.is_numeric()));
    runs.filter(|run| !run.is_empty()).map(str::to_lowercase)
}
