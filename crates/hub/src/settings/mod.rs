//! `mcp.json`: what its entries say, and how they are changed.

mod entry;
mod file;
pub(crate) mod secrecy;
pub(crate) mod variables;

pub(crate) use entry::Place;
pub use entry::{Disclosure, Entry, GrantType, OAuth, Transport};
pub use file::{SettingsFile, Written};
pub(crate) use file::{parse, rewritten};
