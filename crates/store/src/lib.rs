//! What Jipsa keeps for the user: settings, secrets, conversations, grants, routines and the log.
//!
//! Any number of processes may use one [`Home`] at once.

mod conversations;
mod damage;
mod database;
mod erasing;
pub mod file;
mod grants;
mod home;
mod keychain;
mod log;
mod notes;
mod received;
mod reminders;
mod rings;
mod routines;
mod secrets;
mod settings;
mod turns;

pub use conversations::{Conversation, ConversationId};
pub use database::Store;
pub use grants::{Grant, Scope};
pub use home::Home;
pub use jipsa_format::Format;
pub use log::{Decision, Log, LogEntry, LoggedFailure, Origin};
pub use notes::{Memory, Note};
pub use reminders::{Due, NewReminder, Reminder, ReminderKind};
pub use rings::{Claimed, Outcome, Ring, Run};
pub use secrets::{Secrets, Vault};
pub use settings::{Hook, Permission, Permissions, Settings, When};
pub use turns::{Begun, StoredTurn};
