//! What `jipsa doctor` learns from a toolbox.

use jipsa_messages::{Message, Problem};
use schemars::JsonSchema;
use serde::Serialize;

/// The name of a part of Jipsa, and how it is.
pub type Check = (String, Verdict);
pub type Verdict = Result<(Health, Message), Problem>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    Ok,
    /// Jipsa works, with less.
    Warning,
    Fault,
}

/// Where a toolbox's check looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    ThisComputer,
    /// It makes requests of a service, none of which costs anything.
    Online,
}
