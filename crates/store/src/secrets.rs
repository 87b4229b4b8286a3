use std::collections::BTreeMap;
use std::path::PathBuf;

use jipsa_messages::Problem;

use crate::keychain::Keychain;
use crate::{Home, file};

/// One home's keys and tokens: in the system's keychain, or where there is none, in a file that
/// only the user can read. Calls block, as the keychain may ask to be unlocked.
#[derive(Debug, Clone)]
pub struct Secrets {
    keychain: Keychain,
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
        let keychain = Keychain { home: home.data("").components().collect() };
        Self { keychain, file: home.data("secrets.json") }
    }

    pub fn get(&self, name: &str) -> Result<Option<String>, Problem> {
        // A secret is in the file only if the keychain refused it, so that copy is the newer one.
        match self.read_file()?.remove(name) {
            Some(secret) => Ok(Some(secret)),
            None => Ok(self.keychain.get(name).ok()),
        }
    }

    pub fn set(&self, name: &str, secret: &str) -> Result<Vault, Problem> {
        match self.keychain.set(name, secret) {
            Ok(()) => self.change_file(name, None).map(|()| Vault::Keychain),
            Err(cause) => {
                tracing::debug!(%cause, "no keychain");
                self.change_file(name, Some(secret)).map(|()| Vault::File(self.file.clone()))
            }
        }
    }

    pub fn remove(&self, name: &str) -> Result<(), Problem> {
        if let Err(cause) = self.keychain.remove(name) {
            tracing::debug!(%cause, "nothing removed from the keychain");
        }
        self.change_file(name, None)
    }

    pub fn has_keychain(&self) -> bool {
        matches!(self.keychain.get("probe"), Ok(_) | Err(keyring::Error::NoEntry))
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
