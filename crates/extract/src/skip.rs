use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// Why a file gave no text.
///
/// A detail may quote the file, so it is outside text like the file's content.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skip {
    /// The file is locked with a password or by rights management.
    #[error("encrypted: {0}")]
    Encrypted(String),
    /// The file is sound but holds no text: it is empty, or a scan that needs OCR.
    #[error("no text: {0}")]
    NoText(String),
    /// Reading the file passed one of the [`Limits`](crate::Limits).
    #[error("too large: {0}")]
    TooLarge(String),
    /// The file is broken, or isn't what its name says.
    #[error("unreadable: {0}")]
    Unreadable(String),
    /// The file couldn't be opened or the worker couldn't be started. Nothing is known about the
    /// content, so a later try may succeed. Its code is `unreadable` too.
    #[error("unreadable: {0}")]
    Unavailable(String),
    /// The file is a scan or a picture that awaits OCR. Its code is `no_text`.
    #[error("no text: {}", AWAITS_OCR)]
    Unrecognized,
    /// The file needs OCR, for which no model is to be had or run. Its code is `no_text`.
    #[error("no text: it needs OCR, which is unavailable: {0}")]
    NoRecognizer(String),
}

const AWAITS_OCR: &str = "it is a scan or a picture, and OCR has yet to read it";

impl Skip {
    /// The stable name of the reason: `encrypted`, `no_text`, `too_large` or `unreadable`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Encrypted(_) => "encrypted",
            Self::NoText(_) | Self::Unrecognized | Self::NoRecognizer(_) => "no_text",
            Self::TooLarge(_) => "too_large",
            Self::Unreadable(_) | Self::Unavailable(_) => "unreadable",
        }
    }

    /// The cause, in English.
    pub fn detail(&self) -> &str {
        match self {
            Self::Encrypted(detail)
            | Self::NoText(detail)
            | Self::TooLarge(detail)
            | Self::Unreadable(detail)
            | Self::Unavailable(detail)
            | Self::NoRecognizer(detail) => detail,
            Self::Unrecognized => AWAITS_OCR,
        }
    }

    /// Whether it is a company's rights management that locks the file, and no password.
    pub fn is_managed(&self) -> bool {
        *self == Self::managed()
    }

    pub(crate) fn managed() -> Self {
        Self::Encrypted("the file is under company DRM (document security)".into())
    }

    pub(crate) fn locked() -> Self {
        Self::Encrypted("the file needs a password".into())
    }

    pub(crate) fn unreadable(cause: impl Display) -> Self {
        Self::Unreadable(cause.to_string())
    }

    pub(crate) fn unavailable(cause: impl Display) -> Self {
        Self::Unavailable(cause.to_string())
    }

    /// `what` went past a limit of so many bytes.
    pub(crate) fn exceeds(what: &str, limit: u64) -> Self {
        const MIB: u64 = 1 << 20;
        Self::TooLarge(if limit.is_multiple_of(MIB) {
            format!("{what} exceeds {} MiB", limit / MIB)
        } else {
            format!("{what} exceeds {limit} bytes")
        })
    }
}
