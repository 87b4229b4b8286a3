//! Reads a sentence by the patterns in `locales/<lang>/*.rules`. It knows no tool.
//!
//! A [`Grammar`] makes a [`Text`] of a sentence, whose readings are [`Command`]s. What a pattern
//! found is in its [`Slots`], as words or as a typed [`Span`]. `notation.rs` describes the patterns.

mod grammar;
mod matcher;
mod notation;
mod patterns;
mod readings;
mod slots;
mod spans;
mod text;

pub use grammar::{AGAIN, Grammar, Section};
pub use notation::Error;
pub use readings::Command;
pub use slots::Slots;
pub use spans::Span;
pub use spans::number::{Number, Ordinal};
pub use spans::time::{Duration, NamedDay, PartialDate, Period, Reach, Time, Unit};
pub use text::Text;
