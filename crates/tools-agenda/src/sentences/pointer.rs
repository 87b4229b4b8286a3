//! "It", "the second one", "all of them": things by their place among those that were shown.

use jipsa_language::{Number, Ordinal, Slots};
use jipsa_toolbox::Context;

#[derive(Clone, PartialEq)]
pub(crate) enum Pointer {
    It,
    All,
    Last,
    /// Counted from 1.
    Places(Vec<usize>),
}

impl Pointer {
    /// `None` unless that is all that the words say. No words at all mean "it".
    pub(crate) fn read(words: &str, context: &Context<'_>) -> Option<Self> {
        if words.is_empty() {
            return Some(Self::It);
        }
        context.sentence.part(words).parses("agenda-pointer").first().and_then(Self::of)
    }

    pub(crate) fn of(parse: &Slots<'_>) -> Option<Self> {
        let ordinals = parse.spans().map(|Ordinal(place)| place);
        let places: Vec<_> =
            ordinals.chain(parse.spans().filter_map(Number::whole::<usize>)).collect();
        let tags = [("all", Self::All), ("last", Self::Last), ("it", Self::It)];
        let tagged = tags.into_iter().find_map(|(tag, pointer)| parse.has(tag).then_some(pointer));
        tagged.or((!places.is_empty()).then_some(Self::Places(places)))
    }

    /// Nothing, if it points past the end or "it" could be any of several.
    pub(crate) fn pick<T: Clone>(&self, shown: &[T]) -> Vec<T> {
        let at = |place: &usize| shown.get(place.checked_sub(1)?).cloned();
        match self {
            Self::It if shown.len() > 1 => Vec::new(),
            Self::It | Self::All => shown.to_vec(),
            Self::Last => shown.last().cloned().into_iter().collect(),
            Self::Places(places) => {
                places.iter().map(at).collect::<Option<_>>().unwrap_or_default()
            }
        }
    }
}
