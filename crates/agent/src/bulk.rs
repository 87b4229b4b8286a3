//! Limits on the size and depth of what a turn holds.

use std::sync::atomic::{AtomicUsize, Ordering};

use jipsa_messages::{Problem, problem};
use serde_json::Value;

/// JSON is read back only up to 128 levels, and a stored turn adds a few to its values.
pub(crate) const DEEPEST: usize = 100;
const MOST_BYTES: usize = 128 << 20;

/// The memory that a turn's results, and each copy that a reference makes of one, may take.
#[derive(Default)]
pub(crate) struct Allowance(AtomicUsize);

impl Allowance {
    pub(crate) fn take(&self, value: &Value) -> Result<(), Problem> {
        self.take_bytes(weight(value))
    }

    pub(crate) fn take_bytes(&self, bytes: usize) -> Result<(), Problem> {
        if self.0.fetch_add(bytes, Ordering::Relaxed) + bytes > MOST_BYTES {
            return Err(problem!("limit_data", megabytes = MOST_BYTES >> 20));
        }
        Ok(())
    }
}

pub(crate) fn is_too_deep(value: &Value) -> bool {
    depth(value) > DEEPEST
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or_default(),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or_default(),
        _ => 0,
    }
}

/// Roughly its bytes as JSON.
fn weight(value: &Value) -> usize {
    const LEAST: usize = 8;
    LEAST
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(fields) => fields.iter().map(|(key, it)| key.len() + weight(it)).sum(),
            _ => 0,
        }
}
