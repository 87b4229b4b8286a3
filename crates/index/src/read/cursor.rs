use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

/// A place in a file's text. It can be written as text and parsed back. If the file has changed
/// since, it is some place nearby.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub(super) offset: usize,
    /// How many of a query's passages from there on have been given.
    pub(super) given: usize,
}

impl Cursor {
    pub(crate) fn at(offset: usize) -> Self {
        Self { offset, given: 0 }
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.given {
            0 => self.offset.fmt(f),
            given => write!(f, "{}+{given}", self.offset),
        }
    }
}

impl FromStr for Cursor {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        let (offset, given) = text.split_once('+').unwrap_or((text, "0"));
        Ok(Self { offset: offset.parse()?, given: given.parse()? })
    }
}
