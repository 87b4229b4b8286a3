//! How a page stays signed in, though any program may listen on the port while Jipsa is stopped.
//!
//! A page has a key, which outlives the service, and which it keeps in memory and never sends.
//! Before each request, it has the service prove that it knows that key. What the page does send,
//! and store for a reload, is a token made with the key: `ID.STAMP.SIGNATURE`. A token counts only
//! at its port and in the run of the service that its stamp names. So any token that a stranger on
//! that port can get has already died. `ui/src/api/session.ts` is the other side.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use hmac::{Hmac, KeyInit, Mac};
use jipsa_messages::{Cure, Problem, problem};
use jipsa_store::Home;
use schemars::JsonSchema;
use serde::Serialize;
use sha2::Sha256;
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::links::Links;
use super::ring::Ring;
use super::tokens::new_secret;

/// Time enough for a page to load again.
const TICKET_LIFE: Duration = Duration::from_secs(60);

/// The pages' sessions, as one run of the service has them.
pub struct Sessions {
    links: Links,
    /// Each as `ID.KEY`.
    keys: Ring,
    port: u16,
    run: String,
    started: SystemTime,
}

#[derive(Serialize, JsonSchema)]
pub struct Session {
    /// For `/api`, until the service stops.
    token: String,
    id: String,
    /// Makes a token for each later run of the service.
    key: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Proof {
    /// Differs each time that the service starts.
    run: String,
    /// The HMAC-SHA-256 of `proof PORT RUN CHALLENGE` under the session's key, in hexadecimal.
    proof: String,
}

struct Key {
    id: String,
    secret: String,
}

impl Sessions {
    /// For a service that is listening on `port` by now.
    pub fn new(home: &Home, port: u16) -> Self {
        let (links, started) = (Links::of(home), SystemTime::now());
        Self { links, keys: keys(home), port, run: random_name(), started }
    }

    /// Spends a link's code on a session: the one that the page had, if it is still kept.
    pub fn redeem(&self, code: &str, token: Option<&str>) -> Result<Session, Problem> {
        self.links.spend(code)?;
        if let Some((key, _)) = token.and_then(|token| self.signer(token)) {
            return Ok(self.session(key));
        }
        let key = Key { id: random_name(), secret: new_secret() };
        self.keys.add(&format!("{}.{}", key.id, key.secret)).map(|()| self.session(key))
    }

    /// Gives a page that was loaded again its session back.
    ///
    /// If the service was restarted unnoticed, that takes a ticket: a token stamped with the time
    /// at which the page left, when this run already had the port.
    pub fn resume(&self, token: Option<&str>, ticket: Option<&str>) -> Result<Session, Problem> {
        let by_token = token.and_then(|token| self.live_signer(token));
        let by_ticket = ticket.and_then(|ticket| self.signer(ticket));
        let by_ticket = by_ticket.filter(|(_, stamp)| self.is_recent(stamp)).map(|(key, _)| key);
        by_token
            .or(by_ticket)
            .map(|key| self.session(key))
            .ok_or(problem!(Unauthorized: "token_refused").with_cure(Cure::GetToken))
    }

    pub fn prove(&self, id: &str, challenge: &str) -> Result<Proof, Problem> {
        let key = self
            .key(id)
            .ok_or(problem!(Unauthorized: "token_refused").with_cure(Cure::GetToken))?;
        let proof = key.sign(&format!("proof {} {} {challenge}", self.port, self.run));
        Ok(Proof { run: self.run.clone(), proof })
    }

    pub fn accepts(&self, token: &str) -> bool {
        self.live_signer(token).is_some()
    }

    pub(super) fn end_all(home: &Home) -> Result<(), Problem> {
        Links::of(home).clear().and_then(|()| keys(home).clear())
    }

    fn session(&self, key: Key) -> Session {
        Session { token: self.token(&key, &self.run), id: key.id, key: key.secret }
    }

    fn token(&self, key: &Key, stamp: &str) -> String {
        format!("{}.{stamp}.{}", key.id, key.sign(&format!("token {} {stamp}", self.port)))
    }

    fn live_signer(&self, token: &str) -> Option<Key> {
        self.signer(token).filter(|(_, stamp)| *stamp == self.run).map(|(key, _)| key)
    }

    /// The key that made a token for this port, and the token's stamp.
    fn signer<'a>(&self, token: &'a str) -> Option<(Key, &'a str)> {
        let mut parts = token.split('.');
        let (key, stamp) = (self.key(parts.next()?)?, parts.next()?);
        let is_genuine = self.token(&key, stamp).as_bytes().ct_eq(token.as_bytes());
        bool::from(is_genuine).then_some((key, stamp))
    }

    fn is_recent(&self, milliseconds: &str) -> bool {
        let time = milliseconds.parse().ok().map(Duration::from_millis);
        time.and_then(|time| UNIX_EPOCH.checked_add(time)).is_some_and(|time| {
            time > self.started && time.elapsed().is_ok_and(|age| age < TICKET_LIFE)
        })
    }

    fn key(&self, id: &str) -> Option<Key> {
        self.keys.names().find_map(|name| {
            let (_, secret) =
                name.split_once('.').filter(|(own, _)| !id.is_empty() && *own == id)?;
            Some(Key { id: id.to_owned(), secret: secret.to_owned() })
        })
    }
}

impl Key {
    fn sign(&self, text: &str) -> String {
        let Ok(mac) = Hmac::<Sha256>::new_from_slice(self.secret.as_bytes()) else {
            unreachable!("HMAC takes a key of any length")
        };
        hex::encode(mac.chain_update(text).finalize().into_bytes())
    }
}

fn keys(home: &Home) -> Ring {
    Ring(home.data("page-keys"))
}

fn random_name() -> String {
    Uuid::new_v4().simple().to_string()
}
