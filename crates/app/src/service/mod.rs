//! What a process that stays needs, whichever transport it speaks.

mod claim;
mod links;
mod player;
mod post;
mod resident;
mod ring;
mod sessions;
mod tokens;

pub use claim::{Address, Claim, DEFAULT_PORT};
pub use player::{Cue, Player};
pub use resident::Resident;
pub use sessions::{Proof, Session, Sessions};
pub use tokens::{Audience, Tokens};
