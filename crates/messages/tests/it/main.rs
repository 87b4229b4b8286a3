//! What Jipsa says, and how a problem is reported.

#![allow(clippy::unwrap_used)]

mod reports;
mod texts;
