//! `mcp.json`: what its entries say, and how they are changed.

mod address;
mod destination;
mod edit;
mod entry;
mod file;
pub mod form;
pub(crate) mod keys;
pub(crate) mod secrecy;
mod typed;
pub(crate) mod variables;

pub(crate) use destination::{Destination, program_name};
pub(crate) use edit::restrictions;
pub use edit::{Edit, Moved};
pub(crate) use entry::Place;
pub use entry::{Disclosure, Entry, GrantType, OAuth, Transport};
pub use file::{SettingsFile, Written};
pub(crate) use file::{parse, rewritten};
