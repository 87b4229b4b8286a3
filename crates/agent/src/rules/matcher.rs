//! Finds every way in which the grammar accounts for a whole sentence.

use std::collections::HashMap;
use std::ops::Range;

use super::grammar::{Grammar, Pattern, Rule};
use super::numbers;

const MOST_COMMANDS: usize = 4;
/// Bounds the work on a sentence that is ambiguous beyond any real command.
const MOST_WAYS: usize = 400;

/// A sentence as letters, without the spacing and punctuation in which typists differ.
pub(super) struct Matcher<'a> {
    grammar: &'a Grammar,
    sentence: &'a str,
    letters: Vec<Letter>,
}

struct Letter {
    lowercase: char,
    bytes: Range<usize>,
    /// Whether a space or a mark was skipped before it.
    set_apart: bool,
    after_comma: bool,
}

/// One rule, matched to a stretch of the sentence.
#[derive(Clone)]
pub(super) struct Command<'a> {
    pub(super) rule: &'a Rule,
    pub(super) slots: Slots<'a>,
}

/// Slots by name, with what they hold.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Slots<'a>(Vec<(&'a str, &'a str)>);

/// How far a pattern has got, and what its slots hold.
type State<'a> = (usize, Slots<'a>);
/// A way to read the sentence.
type Reading<'a> = Vec<Command<'a>>;

impl<'a> Command<'a> {
    pub(super) fn slots(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.slots.all(name)
    }

    pub(super) fn slot(&self, name: &str) -> Option<&'a str> {
        self.slots.get(name)
    }
}

impl<'a> Slots<'a> {
    pub(super) fn get(&self, name: &str) -> Option<&'a str> {
        self.all(name).next()
    }

    pub(super) fn and(&self, more: &Self) -> Self {
        Self([self.0.as_slice(), &more.0].concat())
    }

    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(own, _)| *own == name).map(|(_, text)| *text)
    }

    fn with(&self, name: &'a str, text: &'a str) -> Self {
        Self([self.0.as_slice(), &[(name, text)]].concat())
    }
}

impl<'a> Matcher<'a> {
    pub(super) fn new(grammar: &'a Grammar, sentence: &'a str) -> Self {
        let mut letters = Vec::new();
        let (mut set_apart, mut after_comma) = (true, false);
        for (at, c) in sentence.char_indices() {
            let end = at + c.len_utf8();
            let starts_path = set_apart
                && matches!(c, '~' | '.')
                && sentence[end..].starts_with(['/', '\\', '.']);
            if matches!(c, '\'' | '’') {
                continue;
            } else if (c.is_whitespace() || ",.;!?~…\"“”‘？！，。".contains(c)) && !starts_path
            {
                set_apart = true;
                after_comma |= matches!(c, ',' | ';' | '.' | '!');
            } else {
                let lowercase = c.to_lowercase().next().unwrap_or(c);
                letters.push(Letter { lowercase, bytes: at..end, set_apart, after_comma });
                (set_apart, after_comma) = (false, false);
            }
        }
        Self { grammar, sentence, letters }
    }

    /// Those with the fewest commands come first, then those of earlier rules.
    pub(super) fn readings(&self) -> Vec<Reading<'a>> {
        let mut readings = self.readings_from(0, MOST_COMMANDS, &mut HashMap::new());
        readings.sort_by_key(Vec::len);
        readings
    }

    /// Whether a word class occurs anywhere.
    pub(super) fn contains(&self, class: &str) -> bool {
        (0..self.letters.len()).any(|at| self.is_edge(at) && !self.class_ends(class, at).is_empty())
    }

    /// Whether a word class comes first, after any fillers.
    pub(super) fn starts_with(&self, class: &str) -> bool {
        self.past_any("lead", 0).into_iter().any(|at| !self.class_ends(class, at).is_empty())
    }

    pub(super) fn ends_with(&self, class: &str) -> bool {
        let end = self.letters.len();
        (0..end).any(|at| self.class_ends(class, at).contains(&end))
    }

    /// Whether the whole sentence is one word of a class.
    pub(super) fn is(&self, class: &str) -> bool {
        self.class_ends(class, 0).contains(&self.letters.len())
    }

    /// Each way in which the whole sentence is one word of a class.
    pub(super) fn parses(&self, class: &str) -> Vec<Slots<'a>> {
        let states = self.any_of(self.class(class), &[(0, Slots::default())]).into_iter();
        states.filter(|(end, _)| *end == self.letters.len()).map(|(_, slots)| slots).collect()
    }

    fn readings_from(
        &self,
        start: usize,
        commands_left: usize,
        known: &mut HashMap<(usize, usize), Vec<Reading<'a>>>,
    ) -> Vec<Reading<'a>> {
        if commands_left == 0 {
            return Vec::new();
        }
        if let Some(readings) = known.get(&(start, commands_left)) {
            return readings.clone();
        }
        let mut readings = Vec::new();
        // The last first: a filler is more likely a filler than the start of a name.
        let starts =
            self.past_any("lead", start).into_iter().rev().map(|at| (at, Slots::default()));
        let starts: Vec<State<'a>> = starts.collect();
        for rule in &self.grammar.rules {
            for (end, slots) in self.advance(&rule.pattern, &starts) {
                if !self.is_edge(end) || readings.len() > MOST_WAYS {
                    continue;
                }
                let command = Command { rule, slots };
                let ends = self.past_any("tail", end);
                if ends.contains(&self.letters.len()) {
                    readings.push(vec![command.clone()]);
                }
                for next in ends.into_iter().flat_map(|end| self.next_command(end)) {
                    let rests = self.readings_from(next, commands_left - 1, known);
                    readings.extend(
                        rests.into_iter().map(|rest| [vec![command.clone()], rest].concat()),
                    );
                }
            }
        }
        known.insert((start, commands_left), readings.clone());
        readings
    }

    /// Where another command could start, after one that ended at `end`.
    fn next_command(&self, end: usize) -> Vec<usize> {
        let mut starts = self.class_ends("join", end);
        // In Korean the joint is part of the first verb: 열고, 연 다음에, 열어줘.
        let verb_joins =
            self.letters[..end].last().is_some_and(|l| "고줘음뒤후에".contains(l.lowercase));
        if self.letters.get(end).is_some_and(|next| next.after_comma || verb_joins) {
            starts.push(end);
        }
        starts
    }

    /// `start`, and each place that a run of words of this class leads to from it, in order.
    fn past_any(&self, class: &str, start: usize) -> Vec<usize> {
        let mut places = std::collections::BTreeSet::from([start]);
        let mut at = Some(start);
        while let Some(place) = at {
            places.extend(self.class_ends(class, place));
            at = places.range(place + 1..).next().copied();
        }
        places.into_iter().collect()
    }

    fn class_ends(&self, class: &str, start: usize) -> Vec<usize> {
        let states = self.any_of(self.class(class), &[(start, Slots::default())]);
        states.into_iter().map(|(end, _)| end).filter(|&end| self.is_edge(end)).collect()
    }

    fn class(&self, name: &str) -> &'a [Pattern] {
        self.grammar.classes.get(name).map_or(&[], Vec::as_slice)
    }

    /// Every state that `pattern` can lead to from one of `states`.
    fn advance(&self, pattern: &'a Pattern, states: &[State<'a>]) -> Vec<State<'a>> {
        match pattern {
            Pattern::Letter(letter) => states
                .iter()
                .filter(|(at, _)| self.letters.get(*at).is_some_and(|own| own.lowercase == *letter))
                .map(|(at, slots)| (at + 1, slots.clone()))
                .collect(),
            Pattern::Edge => states.iter().filter(|(at, _)| self.is_edge(*at)).cloned().collect(),
            Pattern::Gap => {
                let is_marked = |at: usize| self.letters.get(at).is_none_or(|next| next.set_apart);
                states.iter().filter(|(at, _)| is_marked(*at)).cloned().collect()
            }
            Pattern::Comma => {
                let is_marked = |at: usize| self.letters.get(at).is_some_and(|it| it.after_comma);
                states.iter().filter(|(at, _)| is_marked(*at)).cloned().collect()
            }
            Pattern::Class(name) => self.any_of(self.class(name), states),
            Pattern::Choice(alternatives) => self.any_of(alternatives, states),
            Pattern::Slot(name) => {
                states.iter().flat_map(|state| self.fill(name, state)).take(MOST_WAYS).collect()
            }
            Pattern::Tag(name, value) => {
                states.iter().map(|(at, slots)| (*at, slots.with(name, value))).collect()
            }
            Pattern::Sequence(items) => {
                let Some((first, rest)) = items.split_first() else { return states.to_vec() };
                let mut states = self.advance(first, states);
                for item in rest {
                    if states.is_empty() {
                        break;
                    }
                    states = self.advance(item, &states);
                }
                states
            }
            Pattern::Optional(item) => {
                distinct([self.advance(item, states), states.to_vec()].concat())
            }
            Pattern::OneOrMore(item) => {
                let mut all = self.advance(item, states);
                let mut newest = all.clone();
                while !newest.is_empty() && all.len() < MOST_WAYS {
                    newest = self.advance(item, &newest);
                    newest.retain(|state| !all.contains(state));
                    all.extend_from_slice(&newest);
                }
                all
            }
        }
    }

    fn any_of(&self, patterns: &'a [Pattern], states: &[State<'a>]) -> Vec<State<'a>> {
        distinct(patterns.iter().flat_map(|pattern| self.advance(pattern, states)).collect())
    }

    /// A slot takes any run of words, shortest first. Only numbers are checked this early.
    fn fill(&self, name: &'a str, (start, slots): &State<'a>) -> Vec<State<'a>> {
        let ends = (start + 1..=self.letters.len()).filter(|&end| self.is_edge(end));
        ends.map(|end| {
            (end, &self.sentence[self.letters[*start].bytes.start..self.letters[end - 1].bytes.end])
        })
        .filter(|(_, text)| match name {
            "number" => numbers::parse(text).is_some(),
            "level" => numbers::level(text).is_some(),
            _ => true,
        })
        .map(|(end, text)| (end, slots.with(name, text)))
        .collect()
    }

    /// Korean words may run together. Latin words, and numbers, may not be split.
    fn is_edge(&self, at: usize) -> bool {
        let (Some(before), Some(after)) = (self.letters[..at].last(), self.letters.get(at)) else {
            return true;
        };
        let both = |test: fn(&char) -> bool| test(&before.lowercase) && test(&after.lowercase);
        after.set_apart || !(both(char::is_ascii_alphabetic) || both(char::is_ascii_digit))
    }
}

fn distinct(states: Vec<State<'_>>) -> Vec<State<'_>> {
    let mut kept = Vec::with_capacity(states.len());
    for state in states {
        if !kept.contains(&state) {
            kept.push(state);
        }
    }
    kept
}
