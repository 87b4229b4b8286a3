//! When a file came to be where it is.
//!
//! Its date doesn't tell: downloads, copies and unpacked archives bring theirs along, and it may
//! lie years back or ahead.

use std::fs::Metadata;
use std::time::{SystemTime, UNIX_EPOCH};

use jipsa_platform::files;

/// Times of one event may differ by this many nanoseconds, as some drives round to two seconds.
pub(super) const SLACK: i64 = 2_000_000_000;
/// Copies that follow each other within this many nanoseconds were made in one go.
pub(super) const BULK_PACE: i64 = 80_000_000;

/// When this copy of the file was made.
pub(super) fn of_copy(metadata: &Metadata) -> i64 {
    let born = metadata.created().ok().filter(|&time| time > UNIX_EPOCH);
    nanoseconds(born.or_else(|| files::touched(metadata)).or_else(|| metadata.modified().ok()))
}

/// For a file that wasn't there at the last look. If it was last touched by something other than a
/// write, that was the move which brought it.
pub(super) fn of_newcomer(metadata: &Metadata) -> i64 {
    let touched = nanoseconds(files::touched(metadata));
    let was_moved = touched != nanoseconds(metadata.modified().ok());
    if was_moved { touched.max(of_copy(metadata)) } else { of_copy(metadata) }
}

/// Nanoseconds since 1970.
pub(super) fn nanoseconds(time: Option<SystemTime>) -> i64 {
    let age = time.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    age.unwrap_or_default().as_nanos().try_into().unwrap_or(i64::MAX)
}
