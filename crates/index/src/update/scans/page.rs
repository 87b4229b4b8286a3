//! Recognizing one page and keeping it, whoever has asked for it.

use std::fs;
use std::path::Path;

use jipsa_extract::{Extractor, Recognition};
use jipsa_platform::files;

use super::kept::{Fingerprint, Page};
use super::{ModelId, Scans};
use crate::store::Stamp;
use crate::{Error, Skip};

/// A file as it was when its fingerprint was taken.
#[derive(Clone, Copy)]
pub(super) struct Original<'a> {
    pub(super) path: &'a Path,
    pub(super) stamp: Stamp,
    pub(super) fingerprint: Fingerprint,
}

/// Why the work on a file has stopped.
pub(super) enum Stop {
    /// Nothing more can be done for the file now.
    Skip(Skip),
    Failure(Error),
}

impl Scans {
    pub(super) fn recognize(
        &self,
        worker: &mut Extractor,
        file: Original<'_>,
        number: u32,
        how: Recognition<'_>,
        model: ModelId,
    ) -> Result<Page, Stop> {
        let page = Page::new(retrying(|| worker.recognize(file.path, number, how)), model)?;
        if !(how.is_wanted)() {
            return Err(Skip::Unavailable("it is no longer wanted".into()).into());
        }
        check(file.path, file.stamp)?;
        let keep = || self.kept.keep(file.fingerprint, number, &page);
        // If somebody is waiting, a failure gets another try with more time in the background, and
        // a full disk doesn't withhold the text.
        if how.is_background {
            keep()?;
        } else if page.text.is_ok()
            && let Err(error) = keep()
        {
            tracing::debug!(%error, "cannot keep a recognized page");
        }
        Ok(page)
    }
}

/// A failure is kept for good, and the worker may only have been killed from outside.
pub(super) fn retrying<T>(mut ask: impl FnMut() -> Result<T, Skip>) -> Result<T, Skip> {
    match ask() {
        Err(Skip::Unreadable(_)) => ask(),
        answer => answer,
    }
}

/// Refuses a file that no longer has this stamp, or that only a cloud has.
pub(super) fn check(path: &Path, stamp: Stamp) -> Result<(), Skip> {
    match fs::symlink_metadata(path) {
        Ok(now) if Stamp::from(&now) == stamp && !files::is_placeholder(&now) => Ok(()),
        _ => Err(Skip::Unavailable("it has changed".into())),
    }
}

impl From<Skip> for Stop {
    fn from(reason: Skip) -> Self {
        Self::Skip(reason)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failure(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_that_died_is_asked_once_more() {
        let died = || Err(Skip::Unreadable("killed".into()));
        let outcome = |answers: [Result<u8, Skip>; 3]| {
            let mut answers = answers.into_iter();
            retrying(|| answers.next().unwrap())
        };
        assert_eq!(outcome([died(), Ok(1), Ok(2)]), Ok(1));
        assert_eq!(outcome([died(), died(), Ok(2)]), died());
    }
}
