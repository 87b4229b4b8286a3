//! What a process that stays needs, whichever transport it speaks.

mod claim;
mod resident;
mod tokens;

pub use claim::{Address, Claim, DEFAULT_PORT};
pub use resident::Resident;
pub use tokens::{Audience, Tokens};
