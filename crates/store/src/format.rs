//! Stored JSON names its version, so that a later release can upgrade it, and an earlier one
//! refuses what it can't know. JSON without one is of version 0.

use jipsa_messages::{Problem, problem};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// One kind of stored object, as the steps that lead from each of its versions to the next. A
/// released step is never edited. A new field with a default needs none.
pub struct Format(pub &'static [fn(&mut Value)]);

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

    /// `name` is what an error calls it.
    pub fn read<T: DeserializeOwned>(&self, json: &[u8], name: &str) -> Result<T, Problem> {
        let garbled = |cause| problem!("stored_garbled", name = name, cause = cause);
        // Nearly all is of the present version, and is parsed only once.
        if json.starts_with(format!(r#"{{"version":{},"#, self.0.len()).as_bytes()) {
            return serde_json::from_slice(json).map_err(garbled);
        }
        let mut value = Value::Object(serde_json::from_slice(json).map_err(garbled)?);
        let version = serde_json::from_value::<Option<usize>>(value["version"].take());
        let upgrades = self.0.get(version.map_err(garbled)?.unwrap_or(0)..);
        for upgrade in upgrades.ok_or_else(|| problem!("stored_too_new", name = name))? {
            upgrade(&mut value);
        }
        serde_json::from_value(value).map_err(garbled)
    }
}
