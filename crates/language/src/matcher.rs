//! Finds every way in which a pattern fits a text.

use crate::notation::Pattern;
use crate::patterns::ClassId;
use crate::spans::Kind;
use crate::{Slots, Text};

/// Bounds the work on a sentence that is ambiguous beyond any real command.
pub(crate) const MOST_WAYS: usize = 400;

/// How far a pattern has got, and what its slots hold.
pub(crate) type State<'a> = (usize, Slots<'a>);

#[derive(Clone, Copy)]
pub(crate) struct Matcher<'t, 'a> {
    text: &'t Text<'a>,
    is_exact: bool,
}

impl<'t, 'a> Matcher<'t, 'a> {
    pub(crate) fn new(text: &'t Text<'a>) -> Self {
        Self { text, is_exact: false }
    }

    /// One that forgives no space inside a word. A whole command leaves little to chance, but a
    /// word that is picked out of a sentence does: 내 일정 holds no 내일.
    pub(crate) fn exact(text: &'t Text<'a>) -> Self {
        Self { text, is_exact: true }
    }

    /// The words of a class that start at `start`.
    pub(crate) fn words(self, class: &str, start: usize) -> Vec<State<'a>> {
        let class = self.text.patterns.id(class);
        let mut states = class.map(|class| self.words_of(class, start)).unwrap_or_default();
        states.retain(|(end, _)| self.text.is_edge(*end));
        states
    }

    /// Every state that `pattern` can lead to from one of `states`.
    pub(crate) fn advance(self, pattern: &Pattern, states: &[State<'a>]) -> Vec<State<'a>> {
        let Self { text, .. } = self;
        let only = |test: &dyn Fn(usize) -> bool| {
            states.iter().filter(|(at, _)| test(*at)).cloned().collect()
        };
        let gap = |at: usize| text.letters.get(at).map(|letter| letter.gap);
        match pattern {
            Pattern::Word(word) => states
                .iter()
                .filter_map(|(at, slots)| Some((self.past(word, *at)?, slots.clone())))
                .collect(),
            Pattern::Edge => only(&|at| text.is_edge(at)),
            Pattern::Gap => only(&|at| at == 0 || gap(at) != Some("")),
            Pattern::Comma => only(&|at| text.is_after_comma(at)),
            Pattern::Dot => only(&|at| gap(at) == Some(".")),
            Pattern::Class(class) => self.any_of(text.patterns.alternatives(*class), states),
            Pattern::Choice(alternatives) => self.any_of(alternatives.iter(), states),
            Pattern::Slot(name) => {
                states.iter().flat_map(|state| self.fill(name, state)).take(MOST_WAYS).collect()
            }
            &Pattern::Span(kind, class) => {
                states.iter().flat_map(|state| self.span(kind, class, state)).collect()
            }
            Pattern::Tag(name, value) => {
                let tagged = |slots: &Slots<'a>| slots.with(name, value, Slots::default());
                states.iter().map(|(at, slots)| (*at, tagged(slots))).collect()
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
                let mut all = self.advance(item, states);
                add_new(&mut all, states.iter().cloned());
                all
            }
            Pattern::OneOrMore(item) => {
                let (mut all, mut done) = (self.advance(item, states), 0);
                while done < all.len() && all.len() < MOST_WAYS {
                    let next = self.advance(item, &all[done..]);
                    done = all.len();
                    add_new(&mut all, next);
                }
                all
            }
        }
    }

    fn words_of(self, class: ClassId, start: usize) -> Vec<State<'a>> {
        self.advance(&Pattern::Class(class), &[(start, Slots::default())])
    }

    fn any_of<'p>(
        self,
        patterns: impl Iterator<Item = &'p Pattern>,
        states: &[State<'a>],
    ) -> Vec<State<'a>> {
        let mut all = Vec::new();
        patterns.for_each(|pattern| add_new(&mut all, self.advance(pattern, states)));
        all
    }

    /// Where `word` ends, if it stands at `start`.
    fn past(self, word: &str, start: usize) -> Option<usize> {
        word.chars().try_fold(start, |at, wanted| {
            let letter = self.text.letters.get(at).filter(|it| it.lowercase == wanted)?;
            (!self.is_exact || at == start || letter.gap.is_empty()).then_some(at + 1)
        })
    }

    /// A slot takes any run of words, shortest first.
    fn fill(self, name: &'a str, (start, slots): &State<'a>) -> impl Iterator<Item = State<'a>> {
        let Self { text, .. } = self;
        let ends = (start + 1..=text.letters.len()).filter(|&end| text.is_edge(end));
        ends.map(move |end| (end, slots.with(name, text.typed(*start..end), Slots::default())))
    }

    /// A span takes a word of its class, if that has a value.
    fn span(self, kind: Kind, class: ClassId, (start, slots): &State<'a>) -> Vec<State<'a>> {
        let words = Self::exact(self.text).words_of(class, *start).into_iter();
        let filled = words.filter(|(end, _)| end > start).filter_map(|(end, parts)| {
            let typed = self.text.typed(*start..end);
            (kind.has_value)(typed, &parts).then(|| (end, slots.with(kind.name, typed, parts)))
        });
        filled.collect()
    }
}

fn add_new<'a>(all: &mut Vec<State<'a>>, states: impl IntoIterator<Item = State<'a>>) {
    for state in states {
        if !all.contains(&state) {
            all.push(state);
        }
    }
}
