//! Words that stand for a value, such as a number or a period.
//!
//! A new kind is a class of its name in each language, a type that implements [`Span`], and a line
//! in [`KINDS`]. The class's tags say what its words mean, and the type does the arithmetic.

pub(crate) mod number;
pub(crate) mod time;

use self::number::{Number, Ordinal};
use self::time::{Duration, NamedDay, PartialDate, Period, Time};
use crate::Slots;

/// The value of a slot such as `{number}`, which takes one word of the class `<number>`.
pub trait Span: Sized {
    const NAME: &'static str;

    /// `parts` are the slots and tags within `text`. Words that have no value fill no slot.
    fn read(text: &str, parts: &Slots<'_>) -> Option<Self>;
}

const KINDS: &[Kind] = &[
    Kind::of::<Number>(),
    Kind::of::<Ordinal>(),
    Kind::of::<Duration>(),
    Kind::of::<Period>(),
    Kind::of::<Time>(),
    Kind::of::<NamedDay>(),
    Kind::of::<PartialDate>(),
    // What the others are made of.
    Kind { name: "numeral", ..Kind::of::<Number>() },
    Kind::digits("year"),
    Kind::digits("month"),
    Kind::digits("day"),
];

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    pub(crate) has_value: fn(&str, &Slots<'_>) -> bool,
}

impl Kind {
    pub(crate) fn named(name: &str) -> Option<Self> {
        KINDS.iter().copied().find(|kind| kind.name == name)
    }

    const fn digits(name: &'static str) -> Self {
        Self { name, has_value: |text, _| text.bytes().all(|byte| byte.is_ascii_digit()) }
    }

    const fn of<T: Span>() -> Self {
        Self { name: T::NAME, has_value: |text, parts| T::read(text, parts).is_some() }
    }
}
