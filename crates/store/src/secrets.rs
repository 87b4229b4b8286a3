use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use jipsa_messages::{Problem, problem};
use keyring::Error;

use crate::keychain::{self, Keychain};
use crate::{Home, damage, file};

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

type ByName = BTreeMap<String, String>;

impl Secrets {
    pub fn of(home: &Home) -> Self {
        let keychain = Keychain { home: home.data("").components().collect() };
        Self { keychain, file: home.data("secrets.json") }
    }

    pub fn get(&self, name: &str) -> Result<Option<String>, Problem> {
        // A secret is in the file only if there was no keychain, so that copy is the newer one.
        match self.read_file()?.remove(name) {
            Some(secret) => Ok(Some(secret)),
            None => unless_absent(self.keychain.get(name)),
        }
    }

    pub fn set(&self, name: &str, secret: &str) -> Result<Vault, Problem> {
        // A damaged file is reported before anything has changed.
        self.read_file()?;
        match unless_absent(self.keychain.set(name, secret))? {
            Some(()) => self.change_file(name, None).map(|()| Vault::Keychain),
            None => self.change_file(name, Some(secret)).map(|()| Vault::File(self.file.clone())),
        }
    }

    pub fn remove(&self, name: &str) -> Result<(), Problem> {
        self.change_file(name, None)?;
        unless_absent(self.keychain.remove(name)).map(drop)
    }

    /// Fails if there is one that takes nothing, as only storing something shows.
    pub fn has_keychain(&self) -> Result<bool, Problem> {
        let tried =
            self.keychain.set("probe", "probe").and_then(|()| self.keychain.remove("probe"));
        Ok(unless_absent(tried)?.is_some())
    }

    /// Looks for damage, and lists the files that were kept aside for it.
    pub fn check(&self) -> Result<Vec<PathBuf>, Problem> {
        self.read_file().map(|_| damage::kept(&self.file).collect())
    }

    fn read_file(&self) -> Result<ByName, Problem> {
        self.parse_file()?.or_else(|_| {
            let _lock = file::lock(&self.file)?;
            self.read_locked_file()
        })
    }

    /// A damaged file is kept aside, and a new one gets the secrets that are whole.
    fn read_locked_file(&self) -> Result<ByName, Problem> {
        self.parse_file()?.or_else(|bytes| {
            let kept = damage::next_kept(&self.file);
            file::write(&kept, &bytes)?;
            self.write_file(&whole_secrets(&bytes))?;
            Err(problem!(Unavailable: "secrets_damaged", path = self.file.display(), kept = kept.display()))
        })
    }

    /// The file's secrets, or its bytes if they make no sense.
    fn parse_file(&self) -> Result<Result<ByName, Vec<u8>>, Problem> {
        match fs::read(&self.file) {
            Ok(bytes) => {
                let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
                Ok(serde_json::from_str(&text).map_err(|_| bytes))
            }
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Ok(ByName::new())),
            Err(cause) => Err(file::unreadable(&self.file, cause)),
        }
    }

    fn change_file(&self, name: &str, secret: Option<&str>) -> Result<(), Problem> {
        let _lock = file::lock(&self.file)?;
        let mut secrets = self.read_locked_file()?;
        let old = match secret {
            Some(secret) => secrets.insert(name.to_owned(), secret.to_owned()),
            None => secrets.remove(name),
        };
        if old.as_deref() == secret { Ok(()) } else { self.write_file(&secrets) }
    }

    fn write_file(&self, secrets: &ByName) -> Result<(), Problem> {
        file::write(&self.file, serde_json::json!(secrets).to_string().as_bytes())
    }
}

/// `None` if there is no such entry, or no keychain at all. Any other failure is the user's to know.
fn unless_absent<T>(outcome: keyring::Result<T>) -> Result<Option<T>, Problem> {
    let Err(error) = outcome else { return Ok(outcome.ok()) };
    match keychain::cause(&error) {
        Error::NoEntry => Ok(None),
        cause if keychain::is_missing(cause) => Ok(None),
        Error::NoStorageAccess(_) => Err(problem!(Unavailable: "keychain_locked")),
        cause => Err(problem!(Unavailable: "keychain_failed", cause = cause)),
    }
}

/// The longest start of a damaged file that makes sense when it is closed.
fn whole_secrets(bytes: &[u8]) -> ByName {
    let text = String::from_utf8_lossy(bytes);
    let mut starts = text.rmatch_indices('"').map(|(at, _)| &text[..=at]);
    starts.find_map(|start| serde_json::from_str(&format!("{start}}}")).ok()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wherever_the_file_is_cut_only_whole_secrets_are_saved() {
        let text = r#"{"a":"{\"token\":\"하나\"}","b":"two"}"#;
        let all: ByName = serde_json::from_str(text).unwrap();
        for end in 0..text.len() {
            let whole = [text.find(r#","b""#).unwrap(), text.len() - 1].map(|it| it <= end);
            let expected = all.clone().into_iter().take(whole.iter().filter(|it| **it).count());
            assert_eq!(whole_secrets(&text.as_bytes()[..end]), expected.collect(), "{end}");
        }
    }
}
