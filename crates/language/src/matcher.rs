//! Finds every way in which a pattern fits a text.

use foldhash::HashMap;

use crate::notation::{ClassId, Pattern};
use crate::spans::Kind;
use crate::{Slots, Text};

/// Bounds the work on a sentence that is ambiguous beyond any real command.
pub(crate) const MOST_WAYS: usize = 400;

/// How far a pattern has got, and what its slots hold.
pub(crate) type State<'a> = (usize, Slots<'a>);

pub(crate) struct Matcher<'t, 'a> {
    text: &'t Text<'a>,
    is_exact: bool,
    /// Each kind of span is read only once at each place, when a pattern first asks for it there.
    spans: HashMap<(ClassId, usize), Vec<State<'a>>>,
}

impl<'t, 'a> Matcher<'t, 'a> {
    pub(crate) fn new(text: &'t Text<'a>) -> Self {
        Self { text, is_exact: false, spans: HashMap::default() }
    }

    /// One that forgives no space inside a word. A whole command leaves little to chance, but a
    /// word that is picked out of a sentence does: 내 일정 holds no 내일.
    pub(crate) fn exact(text: &'t Text<'a>) -> Self {
        Self { is_exact: true, ..Self::new(text) }
    }

    /// The words of a class that start at `start`.
    pub(crate) fn words(&mut self, class: &str, start: usize) -> Vec<State<'a>> {
        let class = self.text.patterns.id(class);
        let mut states = class.map(|class| self.words_of(class, start)).unwrap_or_default();
        states.retain(|(end, _)| self.text.is_edge(*end));
        states
    }

    /// Every state that `pattern` can lead to from one of `states`.
    pub(crate) fn advance(&mut self, pattern: &Pattern, states: &[State<'a>]) -> Vec<State<'a>> {
        let text = self.text;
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
            Pattern::Tilde => only(&|at| gap(at).is_some_and(|gap| gap.contains('~'))),
            Pattern::Class(class) => self.any_of(text.patterns.words(*class).into_iter(), states),
            Pattern::Choice(alternatives) => self.any_of(alternatives.iter(), states),
            // Any run of words, the shortest first.
            Pattern::Slot(name) => {
                let runs = states.iter().flat_map(|(start, slots)| {
                    let ends = (start + 1..=text.letters.len()).filter(|&end| text.is_edge(end));
                    ends.map(|end| {
                        (end, slots.with(name, text.typed(*start..end), Slots::default()))
                    })
                });
                runs.take(MOST_WAYS).collect()
            }
            &Pattern::Span(kind, class) => {
                let mut all = Vec::new();
                for (start, slots) in states {
                    all.extend(self.spans(kind, class, *start).iter().map(|(end, parts)| {
                        (*end, slots.with(kind.name, text.typed(*start..*end), parts.clone()))
                    }));
                }
                all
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
            Pattern::Not(item) => {
                let lacks = |state: &&State<'a>| {
                    self.advance(item, std::slice::from_ref(*state)).is_empty()
                };
                states.iter().filter(lacks).cloned().collect()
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

    fn words_of(&mut self, class: ClassId, start: usize) -> Vec<State<'a>> {
        self.advance(&Pattern::Class(class), &[(start, Slots::default())])
    }

    fn any_of<'p>(
        &mut self,
        patterns: impl Iterator<Item = &'p Pattern>,
        states: &[State<'a>],
    ) -> Vec<State<'a>> {
        let mut all = Vec::new();
        patterns.for_each(|pattern| add_new(&mut all, self.advance(pattern, states)));
        all
    }

    /// Where `word` ends, if it stands at `start`.
    fn past(&self, word: &str, start: usize) -> Option<usize> {
        let letters = &self.text.letters;
        let end = word.chars().try_fold(start, |at, wanted| {
            letters.get(at).filter(|it| it.lowercase == wanted).map(|_| at + 1)
        })?;
        let is_inside = |at: usize| at > 0 && letters.get(at).is_some_and(|it| it.gap.is_empty());
        let is_split = (start + 1..end).any(|at| !is_inside(at));
        // Pieces of two words are no word: 메일 정리 holds no 일정.
        let is_pieces = is_inside(start) && is_inside(end) && word.chars().count() == 2;
        (!is_split || !(self.is_exact || is_pieces)).then_some(end)
    }

    /// The words of a kind's class that start at `start` and have a value, each with its parts. The
    /// longest come first.
    fn spans(&mut self, kind: Kind, class: ClassId, start: usize) -> &[State<'a>] {
        if !self.spans.contains_key(&(class, start)) {
            let was_exact = std::mem::replace(&mut self.is_exact, true);
            let mut words = self.words_of(class, start);
            self.is_exact = was_exact;
            words.retain(|(end, parts)| {
                *end > start && (kind.has_value)(self.text.typed(start..*end), parts)
            });
            words.sort_by_key(|(end, _)| std::cmp::Reverse(*end));
            self.spans.insert((class, start), words);
        }
        &self.spans[&(class, start)]
    }
}

fn add_new<'a>(all: &mut Vec<State<'a>>, states: impl IntoIterator<Item = State<'a>>) {
    for state in states {
        if !all.contains(&state) {
            all.push(state);
        }
    }
}
