//! What the tools' intents share: the files that a sentence speaks of.

mod description;
mod earlier;
mod fallback;
mod names;

pub(crate) use self::description::{Description, past_days};
pub(crate) use self::earlier::earlier_file;
pub(crate) use self::fallback::fall_back;
pub(crate) use self::names::{Words, stem};
