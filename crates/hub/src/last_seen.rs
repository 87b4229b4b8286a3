//! Where a server's name led when it was last used, so that an edit of `mcp.json` is noticed.

use std::path::PathBuf;

use jipsa_messages::Problem;
use jipsa_store::{Home, file};

use crate::fingerprint;
use crate::settings::Destination;

pub(crate) struct LastSeen {
    file: PathBuf,
    /// A digest of where the name leads now.
    destination: String,
}

impl LastSeen {
    pub(crate) fn new(home: &Home, server: &str, destination: Destination) -> Self {
        let file = home.data("server-destinations").join(fingerprint(&server));
        Self { file, destination: fingerprint(&destination) }
    }

    /// The move is noted only once `on_move` has worked, so a failure is tried again.
    pub(crate) fn update(
        &self,
        on_move: impl FnOnce() -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        match file::read_text(&self.file)? {
            Some(earlier) if earlier == self.destination => return Ok(()),
            Some(_) => on_move()?,
            None => {}
        }
        if let Err(problem) = file::write(&self.file, self.destination.as_bytes()) {
            tracing::warn!(%problem, "a server's destination was not noted");
        }
        Ok(())
    }
}
