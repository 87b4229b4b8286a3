//! The system's keychain, for secrets of any length.

use std::path::PathBuf;

use jiff::Timestamp;
use keyring::{Entry, Error, Result};

/// Starts an entry that only lists the parts of a secret. No key or token holds a control character.
const IN_PARTS: char = '\u{1}';
/// Windows keeps 2,560 bytes of UTF-16 in an entry, less than many a pair of OAuth tokens.
const PART_CHARS: usize = 2560 / 4;

/// One home's entries.
#[derive(Debug, Clone)]
pub(crate) struct Keychain {
    pub(crate) home: PathBuf,
}

impl Keychain {
    pub(crate) fn get(&self, name: &str) -> Result<String> {
        let stored = self.entry(name)?.get_password()?;
        match parts(name, &stored).as_slice() {
            [] => Ok(stored),
            parts => parts.iter().map(|part| self.entry(part)?.get_password()).collect(),
        }
    }

    pub(crate) fn set(&self, name: &str, secret: &str) -> Result<()> {
        let entry = self.entry(name)?;
        let before = stored(&entry)?;
        match entry.set_password(secret) {
            Err(Error::TooLong(..)) => entry.set_password(&self.set_parts(name, secret)?),
            outcome => outcome,
        }?;
        self.remove_parts(name, &before);
        Ok(())
    }

    pub(crate) fn remove(&self, name: &str) -> Result<()> {
        let entry = self.entry(name)?;
        self.remove_parts(name, &stored(&entry)?);
        entry.delete_credential()
    }

    /// Returns their list. They get new names, so the old secret is whole until that is stored.
    fn set_parts(&self, name: &str, secret: &str) -> Result<String> {
        let chars: Vec<char> = secret.chars().collect();
        let pieces = chars.chunks(PART_CHARS).map(String::from_iter);
        let stamp = Timestamp::now().as_nanosecond();
        let list = format!("{IN_PARTS}{stamp:x} {}", pieces.len());
        let set = |(part, piece): (String, String)| self.entry(&part)?.set_password(&piece);
        let outcome = parts(name, &list).into_iter().zip(pieces).try_for_each(set);
        outcome.inspect_err(|_| self.remove_parts(name, &list)).map(|()| list)
    }

    fn remove_parts(&self, name: &str, stored: &str) {
        for part in parts(name, stored) {
            self.entry(&part).and_then(|entry| entry.delete_credential()).ok();
        }
    }

    /// The account names the home, so that each home has secrets of its own.
    fn entry(&self, name: &str) -> Result<Entry> {
        Entry::new("jipsa", &format!("{name} ({})", self.home.display()))
    }
}

/// What is behind an error: `keyring` keeps to itself why it found no keychain to use.
pub(crate) fn cause(error: &Error) -> &Error {
    match error {
        Error::NoDefaultStore => Entry::store_status().as_ref().err().unwrap_or(error),
        _ => error,
    }
}

/// Whether the error says that there is no keychain, as opposed to one that is locked or broken.
#[cfg(target_os = "linux")]
pub(crate) fn is_missing(cause: &Error) -> bool {
    use secret_service::Error::{NoResult, Unavailable, Zbus};

    let (Error::PlatformFailure(cause) | Error::NoStorageAccess(cause)) = cause else {
        return false;
    };
    match cause.downcast_ref() {
        // No session bus, or a service in which no keychain was ever made.
        Some(Unavailable | NoResult) => true,
        Some(Zbus(zbus::Error::InputOutput(_) | zbus::Error::Connection(..))) => {
            Entry::store_status().is_err()
        }
        Some(Zbus(zbus::Error::MethodError(name, ..))) => {
            name.as_str() == "org.freedesktop.DBus.Error.ServiceUnknown"
        }
        _ => false,
    }
}

/// Windows and macOS always have one.
#[cfg(not(target_os = "linux"))]
pub(crate) fn is_missing(_: &Error) -> bool {
    false
}

/// What an entry holds before it is changed. One that can't be read as text holds no list of parts.
fn stored(entry: &Entry) -> Result<String> {
    match entry.get_password() {
        Err(Error::NoEntry | Error::BadEncoding(_)) => Ok(String::new()),
        outcome => outcome,
    }
}

/// The names of the entries that `stored` lists, if it is such a list.
fn parts(name: &str, stored: &str) -> Vec<String> {
    let list = stored.strip_prefix(IN_PARTS).and_then(|list| list.split_once(' '));
    let (stamp, count) = list.unwrap_or_default();
    (0..count.parse::<u16>().unwrap_or(0)).map(|at| format!("{name} {stamp}.{at}")).collect()
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_long_secret_is_kept_whole_and_leaves_no_part_behind() {
        let home = tempfile::tempdir().unwrap();
        let keychain = Keychain { home: home.path().to_owned() };
        let stored_parts = || parts("key", &keychain.entry("key").unwrap().get_password().unwrap());
        let mut earlier = Vec::new();
        for secret in ["🔑".repeat(3000), "short".to_owned(), "토큰.".repeat(900)] {
            keychain.set("key", &secret).unwrap();
            assert_eq!(keychain.get("key").unwrap(), secret);
            earlier.extend(stored_parts());
        }
        keychain.remove("key").unwrap();
        assert_eq!(earlier.len(), 10);
        for name in earlier.iter().map(String::as_str).chain(["key"]) {
            assert!(matches!(keychain.get(name), Err(Error::NoEntry)), "{name}");
        }
    }
}
