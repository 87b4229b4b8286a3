//! How the page is signed in: by a link that works once, and only for a short while.
//!
//! Links and sessions are files named by their digests, so any process of the home can make a
//! link, no keychain has to be open, and a session outlives the service.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use jipsa_messages::{Problem, problem};
use jipsa_store::{Home, file};
use sha2::{Digest, Sha256};

use super::Address;
use super::tokens::new_secret;

/// Time enough for a slow browser to start.
const LINK_LIFE: Duration = Duration::from_secs(120);
/// One for each browser and window. Beyond that, the oldest is signed out.
const MOST_KEPT: usize = 20;

#[derive(Clone)]
pub struct Sessions {
    links: Ring,
    tokens: Ring,
}

/// A folder of secrets' digests.
#[derive(Clone)]
struct Ring(PathBuf);

impl Address {
    /// The page at `path`, with a code that signs it in. Being a fragment, it is in no request.
    pub fn link(&self, home: &Home, path: &str) -> Result<String, Problem> {
        Ok(format!("{}{path}#code={}", self.url, Sessions::of(home).links.issue()?))
    }
}

impl Sessions {
    pub fn of(home: &Home) -> Self {
        Self { links: Ring(home.data("page-links")), tokens: Ring(home.data("page-sessions")) }
    }

    /// Spends a link's code on a token for `/api`: the one that the page has, if that still counts.
    pub fn redeem(&self, code: &str, held: Option<String>) -> Result<String, Problem> {
        let link = self.links.file(code);
        let age = made(&link).map(|made| made.elapsed().unwrap_or_default());
        // Of two who race, only one removes it.
        if fs::remove_file(link).is_err() || age.is_none_or(|age| age > LINK_LIFE) {
            return Err(problem!("link_refused"));
        }
        held.filter(|token| self.accepts(token)).map_or_else(|| self.tokens.issue(), Ok)
    }

    pub fn accepts(&self, token: &str) -> bool {
        self.tokens.file(token).exists()
    }

    pub(super) fn end_all(&self) -> Result<(), Problem> {
        [&self.links, &self.tokens].into_iter().try_for_each(Ring::clear)
    }
}

impl Ring {
    fn issue(&self) -> Result<String, Problem> {
        let entries = self.0.read_dir().into_iter().flatten().flatten();
        let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
        files.sort_by_cached_key(|file| made(file));
        for old in files.iter().rev().skip(MOST_KEPT - 1) {
            // Another process may have been quicker.
            fs::remove_file(old).ok();
        }
        let secret = new_secret();
        file::write(&self.file(&secret), b"").map(|()| secret)
    }

    fn clear(&self) -> Result<(), Problem> {
        match fs::remove_dir_all(&self.0) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(file::unwritable(&self.0, cause))
            }
            _ => Ok(()),
        }
    }

    fn file(&self, secret: &str) -> PathBuf {
        self.0.join(hex::encode(Sha256::digest(secret)))
    }
}

fn made(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|it| it.modified()).ok()
}
