//! Where one server's tokens are kept between runs.

use std::fs::{self, File};
use std::path::PathBuf;

use jipsa_messages::{Problem, problem};
use jipsa_store::{Home, Secrets, file};
use serde_json::json;

use super::token::Tokens;
use crate::fault::Fault;
use crate::fingerprint;
use crate::scrubber::Scrubber;

#[derive(Clone)]
pub(crate) struct Vault {
    secrets: Secrets,
    name: String,
    /// The stem of the files that go with the tokens. None of them holds a secret.
    files: PathBuf,
    /// Tokens that were got under other settings were meant for another server.
    settings: String,
    scrubber: Scrubber,
}

impl Vault {
    pub(crate) fn new(home: &Home, server: &str) -> Self {
        Self {
            secrets: Secrets::of(home),
            name: format!("mcp:{server}"),
            files: home.data("sign-ins").join(fingerprint(&server)),
            settings: String::new(),
            scrubber: Scrubber::default(),
        }
    }

    /// Every token that passes through is made known to `scrubber`.
    pub(crate) fn telling(self, scrubber: Scrubber) -> Self {
        Self { scrubber, ..self }
    }

    pub(super) fn for_settings(self, settings: String) -> Self {
        Self { settings, ..self }
    }

    /// Whether there may be tokens, told without the keychain, which might ask to be unlocked.
    pub(crate) fn is_in_use(&self) -> bool {
        self.files.with_extension("used").exists()
    }

    pub(super) async fn lock(&self) -> Result<File, Fault> {
        self.blocking(|vault| file::lock(&vault.files)).await
    }

    pub(super) async fn load(&self) -> Result<Option<Tokens>, Fault> {
        let stored = self.blocking(|vault| vault.secrets.get(&vault.name)).await?;
        let stored = stored.and_then(|text| serde_json::from_str::<(String, Tokens)>(&text).ok());
        stored
            .iter()
            .flat_map(|(_, tokens)| tokens.secrets())
            .for_each(|it| self.scrubber.learn(it));
        Ok(stored.filter(|(settings, _)| *settings == self.settings).map(|(_, tokens)| tokens))
    }

    pub(super) async fn save(&self, tokens: &Tokens) -> Result<(), Fault> {
        tokens.secrets().for_each(|secret| self.scrubber.learn(secret));
        let text = json!((&self.settings, tokens)).to_string();
        self.blocking(move |vault| {
            file::write(&vault.files.with_extension("used"), b"")?;
            vault.secrets.set(&vault.name, &text).map(drop)
        })
        .await
    }

    pub(super) async fn clear(&self) -> Result<(), Fault> {
        self.blocking(Self::erase).await
    }

    /// Blocks, as the keychain does.
    pub(crate) fn erase(&self) -> Result<(), Problem> {
        if self.is_in_use() {
            self.secrets.remove(&self.name)?;
        }
        self.forget_challenge();
        fs::remove_file(self.files.with_extension("used")).ok();
        Ok(())
    }

    /// Keeps what the server last asked for, since the sign-in that follows is another process.
    pub(super) fn note_challenge(&self, challenge: &str) -> Result<(), Problem> {
        file::write(&self.files.with_extension("challenge"), challenge.as_bytes())
    }

    pub(super) fn challenge(&self) -> Option<String> {
        fs::read_to_string(self.files.with_extension("challenge")).ok()
    }

    pub(super) fn forget_challenge(&self) {
        fs::remove_file(self.files.with_extension("challenge")).ok();
    }

    async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Fault> {
        let vault = self.clone();
        let outcome = tokio::task::spawn_blocking(move || work(&vault)).await;
        Ok(outcome.map_err(|_| problem!(Cancelled: "cancelled"))??)
    }
}
