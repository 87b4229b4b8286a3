//! Reads a sentence by the patterns in `locales/<lang>/*.rules`. It knows no tool.
//!
//! A [`Grammar`] makes a [`Text`] of a sentence, whose readings are [`Command`]s. What a pattern
//! found is in its [`Slots`], as words or as a typed [`Span`]. `notation.rs` describes the patterns.

mod check;
mod grammar;
mod iso;
mod matcher;
mod notation;
mod outline;
mod patterns;
mod readings;
mod recurrence;
pub mod say;
mod schedule;
mod slots;
mod spans;
mod spelling;
mod text;

pub use grammar::{AGAIN, Grammar, Section};
pub use iso::{Timing, iso, moment};
pub use notation::Error;
pub use readings::Command;
pub use recurrence::Recurrence;
pub use schedule::{Schedule, Unscheduled};
pub use slots::Slots;
pub use spans::Span;
pub use spans::duration::Duration;
pub use spans::number::{Fraction, Number, Ordinal};
pub use spans::period::{Extent, Lapse, NamedDay, PartialDate, Period, Reach, Unit};
pub use spans::time::{Grain, Lean, Time, When};
pub use spelling::Vocabulary;
pub use text::Text;
