//! What a turn is given.

use std::path::PathBuf;

use jipsa_gate::Selection;
use jipsa_hub::Arguments;
use jipsa_messages::Lang;
use jipsa_secrets::conceal;
use jipsa_store::ConversationId;
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use crate::plan::Routine;

/// One turn's order, and its circumstances.
#[derive(Debug, Clone)]
pub struct Input {
    pub order: Order,
    /// Without one, the turn has no history and is not remembered.
    pub conversation: Option<ConversationId>,
    /// The number of the turn that it comes after, if not the newest, as when one is tried again.
    pub follows: Option<u32>,
    pub attachments: Vec<Attachment>,
    pub servers: Selection,
    /// Stop after the plan.
    pub dry_run: bool,
    pub lang: Lang,
    pub now: jiff::ZonedDateTime,
    pub cwd: PathBuf,
    /// The user's home folder.
    pub home: Option<PathBuf>,
    pub cancel: CancellationToken,
}

/// What the user asks for. A conversation stores it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Sentence(String),
    /// A sentence whose call the user has chosen by hand, so that nothing is left to plan.
    Call {
        sentence: String,
        tool: String,
        args: Arguments,
    },
    Routine {
        name: String,
        params: Vec<(String, String)>,
    },
    /// The plan of the turn that it follows, which had this sentence.
    Repeat(String),
    /// A plan whose time has come, just as it was stored.
    Scheduled(Box<Routine>),
}

/// A text that came with the sentence. It counts as a stranger's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    pub path: Option<String>,
    pub text: String,
    /// Whether `text` is not the file's own characters, as when it was read out of a PDF.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inexact: bool,
}

impl Order {
    pub fn sentence(&self) -> Option<&str> {
        match self {
            Self::Sentence(sentence) | Self::Call { sentence, .. } | Self::Repeat(sentence) => {
                Some(sentence)
            }
            Self::Scheduled(routine) => Some(&routine.sentence),
            Self::Routine { .. } => None,
        }
    }
}

impl Attachment {
    pub(crate) fn concealed(&self) -> Self {
        let text = conceal(&self.text, &self.name).into_owned();
        let inexact = self.inexact || text != self.text;
        Self { name: self.name.clone(), path: self.path.clone(), text, inexact }
    }
}
