use std::sync::Arc;

use crate::Span;

/// What a pattern found, by the names of its slots and tags. A clone is cheap.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Slots<'a>(pub(crate) Arc<[Slot<'a>]>);

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Slot<'a> {
    pub(crate) name: &'a str,
    pub(crate) text: &'a str,
    /// What a span is made of.
    pub(crate) parts: Slots<'a>,
}

impl<'a> Slots<'a> {
    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.all(name).next()
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &'a str> {
        self.named(name).map(|slot| slot.text)
    }

    pub fn span<T: Span>(&self) -> Option<T> {
        self.spans().next()
    }

    pub fn spans<T: Span>(&self) -> impl Iterator<Item = T> {
        self.named(T::NAME).filter_map(|slot| T::read(slot.text, &slot.parts))
    }

    pub fn and(&self, more: &Self) -> Self {
        Self(self.0.iter().chain(&*more.0).cloned().collect())
    }

    pub(crate) fn with(&self, name: &'a str, text: &'a str, parts: Self) -> Self {
        Self(self.0.iter().cloned().chain([Slot { name, text, parts }]).collect())
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Slot<'a>> {
        self.0.iter().filter(move |slot| slot.name == name)
    }
}
