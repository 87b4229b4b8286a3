use std::collections::BTreeMap;
use std::path::PathBuf;

use jipsa_messages::Problem;
use keyring::Entry;

use crate::{Home, file};

/// One home's keys and tokens: in the system's keychain, or where there is none, in a file that
/// only the user can read. Calls block, as the keychain may ask to be unlocked.
#[derive(Debug, Clone)]
pub struct Secrets {
    file: PathBuf,
}

/// Where a secret was put.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Vault {
    Keychain,
    File(PathBuf),
}

impl Secrets {
    pub fn of(home: &Home) -> Self {
        Self { file: home.data("secrets.json") }
    }

    pub fn get(&self, name: &str) -> Result<Option<String>, Problem> {
        // A secret is in the file only if the keychain refused it, so that copy is the newer one.
        match self.read_file()?.remove(name) {
            Some(secret) => Ok(Some(secret)),
            None => Ok(self.entry(name).and_then(|entry| entry.get_password()).ok()),
        }
    }

    pub fn set(&self, name: &str, secret: &str) -> Result<Vault, Problem> {
        match self.entry(name).and_then(|entry| entry.set_password(secret)) {
            Ok(()) => self.change_file(name, None).map(|()| Vault::Keychain),
            Err(cause) => {
                tracing::debug!(%cause, "no keychain");
                self.change_file(name, Some(secret)).map(|()| Vault::File(self.file.clone()))
            }
        }
    }

    pub fn remove(&self, name: &str) -> Result<(), Problem> {
        if let Err(cause) = self.entry(name).and_then(|entry| entry.delete_credential()) {
            tracing::debug!(%cause, "nothing removed from the keychain");
        }
        self.change_file(name, None)
    }

    pub fn has_keychain(&self) -> bool {
        let probe = self.entry("probe").and_then(|entry| entry.get_password());
        matches!(probe, Ok(_) | Err(keyring::Error::NoEntry))
    }

    /// The account names the home, so that each home has secrets of its own.
    fn entry(&self, name: &str) -> keyring::Result<Entry> {
        let home: PathBuf = self.file.with_file_name("").components().collect();
        Entry::new("jipsa", &format!("{name} ({})", home.display()))
    }

    fn read_file(&self) -> Result<BTreeMap<String, String>, Problem> {
        let Some(text) = file::read_text(&self.file)? else { return Ok(BTreeMap::new()) };
        // The parser's own message might quote a secret.
        serde_json::from_str(&text).map_err(|_| file::unreadable(&self.file, "invalid JSON"))
    }

    fn change_file(&self, name: &str, secret: Option<&str>) -> Result<(), Problem> {
        let _lock = file::lock(&self.file)?;
        let mut secrets = self.read_file()?;
        let old = match secret {
            Some(secret) => secrets.insert(name.to_owned(), secret.to_owned()),
            None => secrets.remove(name),
        };
        if old.as_deref() == secret {
            return Ok(());
        }
        file::write(&self.file, serde_json::json!(secrets).to_string().as_bytes())
    }
}
