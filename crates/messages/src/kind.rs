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
    /// What it names isn't there.
    NotFound,
    /// Its name is taken.
    Conflict,
    /// A server's tool answered that it did not do it.
    Rejected,
    /// The user said no, now or in their settings.
    Declined,
    /// A safeguard or a hook stands in the way.
    Refused,
    Cancelled,
    NeedsModel,
    /// A value or a setting can't be used as it is, so nothing was tried.
    Invalid,
    /// The caller has not shown Jipsa's own token.
    Unauthorized,
    TooLarge,
    /// Too much is being asked at once. The same request may work later.
    Busy,
    /// The disk is full or read-only.
    Unwritable,
    /// The database or the keychain can't be used for now.
    Unavailable,
    /// A fault in Jipsa itself, or in its own files.
    Internal,
}

impl Kind {
    /// Whether somebody decided on it, so that no other plan should get around it.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Declined | Self::Refused | Self::Cancelled)
    }
}
