//! The service's two tokens.
//!
//! A token is kept with the other secrets, and its digest in a file. The service reads only the
//! digest, on each request, so a rotation counts at once and a locked keychain stops no request.

use std::fs;
use std::path::PathBuf;

use jipsa_messages::{Cure, Problem, problem};
use jipsa_store::{Home, Secrets, file};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::Sessions;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Reaches the toolboxes only.
    Mcp,
    /// Can add servers, and so run programs.
    Api,
}

#[derive(Clone)]
pub struct Tokens {
    home: Home,
}

impl Audience {
    fn name(self) -> &'static str {
        match self {
            Self::Mcp => "mcp-token",
            Self::Api => "api-token",
        }
    }
}

impl Tokens {
    pub fn of(home: &Home) -> Self {
        Self { home: home.clone() }
    }

    /// The token, which is made when first asked for. Until then nothing is accepted.
    pub fn reveal(&self, audience: Audience) -> Result<String, Problem> {
        let _lock = file::lock(&self.digest_file(audience))?;
        if !self.digest_file(audience).exists() {
            return self.renew(audience);
        }
        // Making a new one here would lock out every client because a keychain was closed.
        let kept = Secrets::of(&self.home).get(audience.name())?;
        let token = kept.filter(|token| self.accepts(audience, token));
        let token = token.ok_or(problem!("token_unreadable").with_cure(Cure::RotateToken))?;
        // A rotation that was cut short has left two tokens valid.
        let digest = Sha256::digest(&token);
        if self.digests(audience) != digest.as_slice() {
            file::write(&self.digest_file(audience), &digest)?;
        }
        Ok(token)
    }

    /// A new token for `/api` also signs every page out.
    pub fn rotate(&self, audience: Audience) -> Result<String, Problem> {
        let _lock = file::lock(&self.digest_file(audience))?;
        if audience == Audience::Api {
            Sessions::end_all(&self.home)?;
        }
        self.renew(audience)
    }

    pub fn accepts(&self, audience: Audience, token: &str) -> bool {
        let digest = Sha256::digest(token);
        self.digests(audience).chunks(digest.len()).any(|it| it.ct_eq(digest.as_slice()).into())
    }

    fn renew(&self, audience: Audience) -> Result<String, Problem> {
        let token = new_secret();
        let (old, new) = (self.digests(audience), Sha256::digest(&token));
        // Whichever of the two a crash leaves among the secrets must be valid.
        if !old.is_empty() {
            file::write(&self.digest_file(audience), &[new.as_slice(), &old].concat())?;
        }
        Secrets::of(&self.home).set(audience.name(), &token)?;
        file::write(&self.digest_file(audience), &new)?;
        Ok(token)
    }

    fn digests(&self, audience: Audience) -> Vec<u8> {
        fs::read(self.digest_file(audience)).unwrap_or_default()
    }

    fn digest_file(&self, audience: Audience) -> PathBuf {
        self.home.data(audience.name()).with_extension("sha256")
    }
}

pub(super) fn new_secret() -> String {
    format!("jipsa_{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple())
}
