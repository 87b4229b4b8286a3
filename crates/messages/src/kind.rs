use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What sort of thing went wrong. Code decides by this, and never by a message's id.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// It was tried, and may have taken effect.
    #[default]
    Failed,
    /// The request itself is wrong.
    Usage,
    /// A request over HTTP lacks a field, or has one of the wrong type.
    Malformed,
    /// What it names isn't there.
    NotFound,
    /// It names a server that the user has not added.
    UnknownServer,
    /// Its name is taken, or what it was about has changed.
    Conflict,
    /// The other side answered, and did not do it.
    Rejected,
    /// The user said no, now or in their settings.
    Declined,
    /// A safeguard or a hook stands in the way.
    Refused,
    /// It was sent, and a provider's safety filter stopped it.
    Blocked,
    Cancelled,
    NeedsModel,
    /// A value or a setting can't be used as it is, so nothing was tried.
    Invalid,
    /// The caller has not shown Jipsa's own token.
    Unauthorized,
    TooLarge,
    /// Too much is being asked at once. The same request may work later.
    Busy,
    DiskFull,
    /// The disk takes no write, though it may have room.
    Unwritable,
    /// The database or the keychain can't be used for now.
    Unavailable,
    /// A fault in Jipsa itself, or in its own files.
    Internal,
}

impl Kind {
    /// Whether somebody decided on it, so that no other plan should get around it.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Declined | Self::Refused | Self::Blocked | Self::Cancelled)
    }

    /// Whether the trouble is only that something could not be saved.
    pub fn is_unsaved(self) -> bool {
        matches!(self, Self::DiskFull | Self::Unwritable)
    }
}
