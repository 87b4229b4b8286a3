//! Links that sign a page in. Each works once, and only for a short while.

use std::time::Duration;

use jipsa_messages::{Problem, problem};
use jipsa_store::Home;
use sha2::{Digest, Sha256};

use super::Address;
use super::ring::Ring;
use super::tokens::new_secret;

/// Time enough for a slow browser to start.
const LIFE: Duration = Duration::from_secs(120);

pub(super) struct Links(Ring);

impl Address {
    /// The page at `path`, with a code that signs it in. Being a fragment, it is in no request.
    pub fn link(&self, home: &Home, path: &str) -> Result<String, Problem> {
        let code = new_secret();
        Links::of(home).0.add(&digest(&code))?;
        Ok(format!("{}{path}#code={code}", self.url))
    }
}

impl Links {
    pub(super) fn of(home: &Home) -> Self {
        Self(Ring(home.data("page-links")))
    }

    pub(super) fn spend(&self, code: &str) -> Result<(), Problem> {
        match self.0.take(&digest(code)) {
            Some(made) if made.elapsed().unwrap_or_default() <= LIFE => Ok(()),
            _ => Err(problem!(Unauthorized: "link_refused")),
        }
    }

    pub(super) fn clear(&self) -> Result<(), Problem> {
        self.0.clear()
    }
}

fn digest(code: &str) -> String {
    hex::encode(Sha256::digest(code))
}
