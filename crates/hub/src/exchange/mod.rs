//! Taking servers over from other MCP clients, and handing them on.

mod connect;
mod document;
mod export;
mod places;
mod switches;
mod translate;

pub use connect::{Connection, Way};
pub use document::{Found, Origin, read};
pub use export::{Export, Kept, Shape, Values, export, is_same_server};
pub use places::Client;
