//! Words that stand for a value, such as a number or a period.
//!
//! A new kind is a class of its name in each language, a type that implements [`Span`], and a line
//! in [`KINDS`]. The class's tags say what its words mean, and the type does the arithmetic.

pub(crate) mod duration;
pub(crate) mod number;
pub(crate) mod period;
pub(crate) mod repeat;
pub(crate) mod time;

use self::duration::Duration;
use self::number::{Fraction, Number, Ordinal};
use self::period::{Extent, Lapse, NamedDay, PartialDate, Period};
use self::repeat::Repeat;
use self::time::Time;
use crate::Slots;
use crate::slots::Slot;

/// The value of a slot such as `{number}`, which takes one word of the class `<number>`.
pub trait Span: Sized {
    const NAME: &'static str;

    /// `parts` are the slots and tags within `text`. Words that have no value fill no slot.
    fn read(text: &str, parts: &Slots<'_>) -> Option<Self>;
}

const KINDS: &[Kind] = &[
    Kind::of::<Number>(),
    Kind::of::<Ordinal>(),
    Kind::of::<Fraction>(),
    Kind::of::<Duration>(),
    Kind::of::<Time>(),
    Kind { name: time::HOUR, ..Kind::of::<Time>() },
    Kind::of::<Repeat>(),
    Kind::of::<Extent>(),
    Kind::of::<Period>(),
    Kind::of::<Lapse>(),
    Kind::of::<NamedDay>(),
    Kind::of::<PartialDate>(),
    // What the others are made of.
    Kind { name: "numeral", ..Kind::of::<Number>() },
    Kind { name: time::DAYS, ..Kind::of::<Time>() },
    Kind { name: time::CLOCK, ..Kind::of::<Time>() },
    Kind { name: time::PART, ..Kind::of::<Time>() },
    Kind { name: repeat::UNTIL, ..Kind::of::<Time>() },
    Kind::digits("two-digits"),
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

/// The parts that are no numbers, each with its own: `[minute=30]` has 30, and so has the tag in
/// `{number}[minute]` after "thirty". Numbers in a row add up, as those of "twenty" "five" do.
fn numbered<'s, 'a>(parts: &'s Slots<'a>) -> impl Iterator<Item = (&'s Slot<'a>, Option<f64>)> {
    let mut pending = None;
    parts.0.iter().filter_map(move |part| {
        let number = match part.name {
            Fraction::NAME => Fraction::read(part.text, &part.parts).map(|it| it.0),
            Number::NAME | Ordinal::NAME | "numeral" | "two-digits" => {
                Number::read(part.text, &part.parts).map(|it| it.0)
            }
            _ => return Some((part, part.text.parse().ok().or(pending.take()))),
        };
        pending = number.map(|number| number + pending.unwrap_or(0.0));
        None
    })
}

/// Fills a field, unless other words have given it another value.
fn fill<T: PartialEq>(field: &mut Option<T>, value: T) -> Option<()> {
    field.as_ref().is_none_or(|known| *known == value).then(|| *field = Some(value))
}

/// A whole number within bounds.
fn within<T: TryFrom<i128> + PartialOrd>(
    number: Option<f64>,
    bounds: std::ops::RangeInclusive<T>,
) -> Option<T> {
    Number(number?).whole().filter(|whole| bounds.contains(whole))
}
