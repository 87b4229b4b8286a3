//! Taking servers over from other MCP clients, and handing them on.

mod connect;
mod document;
mod export;
mod places;
mod switches;
mod translate;

pub use connect::{Connection, Way};
pub use document::{Found, Origin, read};
pub use export::{Export, Shape, export};
pub use places::Client;
