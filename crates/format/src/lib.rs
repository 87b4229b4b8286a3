//! Stored JSON names its version, so that a later release can upgrade it, and an earlier one
//! refuses what it can't know. JSON without one is of version 0.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// One kind of stored object, as the steps that lead from each of its versions to the next. A
/// released step is never edited. A new field with a default needs none.
pub struct Format(pub &'static [fn(&mut Value)]);

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Garbled(#[from] serde_json::Error),
    #[error("it is from a newer release")]
    TooNew,
}

#[derive(Serialize)]
struct Versioned<T> {
    version: usize,
    #[serde(flatten)]
    value: T,
}

impl Format {
    /// What is to be stored of `value`.
    pub fn versioned(&self, value: impl Serialize) -> impl Serialize {
        Versioned { version: self.0.len(), value }
    }

    pub fn read<T: DeserializeOwned>(&self, json: &[u8]) -> Result<T, Unreadable> {
        // Nearly all is of the present version, and is parsed only once.
        if json.starts_with(format!(r#"{{"version":{},"#, self.0.len()).as_bytes()) {
            return Ok(serde_json::from_slice(json)?);
        }
        let mut value = Value::Object(serde_json::from_slice(json)?);
        let version = serde_json::from_value::<Option<usize>>(value["version"].take());
        let upgrades = self.0.get(version?.unwrap_or(0)..);
        for upgrade in upgrades.ok_or(Unreadable::TooNew)? {
            upgrade(&mut value);
        }
        Ok(serde_json::from_value(value)?)
    }
}
