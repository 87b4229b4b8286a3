//! How far a listed folder's indexing has come, and what holds it back.

use jipsa_index::{Blockage, Folder, FolderState};
use jipsa_messages::{Message, message};
use schemars::JsonSchema;
use serde::Serialize;

use crate::paths::spell;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum State {
    Offline,
    Unreadable,
    DiskFull,
    ReadOnly,
    Failing,
    Reading,
    ModelFailed,
    Resting,
    Embedding,
    Deepening,
    Recognizing,
    Ready,
}

impl State {
    pub(crate) fn of(folder: &Folder, has_model_failed: bool) -> Self {
        match folder.state {
            FolderState::Offline => Self::Offline,
            FolderState::Unreadable => Self::Unreadable,
            FolderState::Blocked(Blockage::Full) => Self::DiskFull,
            FolderState::Blocked(Blockage::ReadOnly) => Self::ReadOnly,
            FolderState::Blocked(Blockage::Failing) => Self::Failing,
            FolderState::Reading if folder.is_resting => Self::Resting,
            FolderState::Reading if folder.is_recognizing => Self::Recognizing,
            FolderState::Reading => Self::Reading,
            FolderState::Embedding if has_model_failed => Self::ModelFailed,
            FolderState::Embedding if folder.is_resting => Self::Resting,
            FolderState::Embedding if folder.with_vectors < folder.with_text => Self::Embedding,
            FolderState::Embedding => Self::Deepening,
            FolderState::Ready => Self::Ready,
        }
    }

    pub(crate) fn blockage(self) -> Option<Blockage> {
        match self {
            Self::DiskFull => Some(Blockage::Full),
            Self::ReadOnly => Some(Blockage::ReadOnly),
            Self::Failing => Some(Blockage::Failing),
            _ => None,
        }
    }

    /// Of a folder with `count` files.
    pub(crate) fn message(self, count: usize) -> Message {
        match self {
            Self::Offline => message!("folder_offline", count = count),
            Self::Unreadable => message!("folder_unreadable", count = count),
            Self::DiskFull | Self::ReadOnly | Self::Failing => {
                message!("folder_blocked", count = count)
            }
            Self::Reading => message!("folder_reading", count = count),
            Self::ModelFailed => message!("folder_words_only", count = count),
            Self::Resting => message!("folder_resting", count = count),
            Self::Embedding => message!("folder_embedding", count = count),
            Self::Deepening => message!("folder_deepening", count = count),
            Self::Recognizing => message!("folder_recognizing", count = count),
            Self::Ready => message!("folder_ready", count = count),
        }
    }
}

/// Why a folder has fewer files in the index than its owner would expect.
pub(crate) fn hindrance(folder: &Folder) -> Option<Message> {
    let path = spell(&folder.path);
    if folder.state == FolderState::Unreadable {
        Some(message!("index_unreadable", path = path))
    } else if is_all_ignored(folder) {
        Some(message!("index_all_ignored", path = path))
    } else {
        let count = folder.unreachable;
        (count > 0).then(|| message!("index_unreachable", path = path, count = count))
    }
}

pub(crate) fn is_all_ignored(folder: &Folder) -> bool {
    folder.files == 0 && folder.ignored > 0
}

#[cfg(test)]
mod tests {
    use jipsa_index::Depth;

    use super::*;

    #[test]
    fn the_later_stages_are_told_apart() {
        let folder = |with_vectors, is_resting| Folder {
            path: "notes".into(),
            depth: Depth::Full,
            state: FolderState::Embedding,
            files: 2,
            with_text: 2,
            with_vectors,
            with_all_vectors: 1,
            is_recognizing: false,
            is_resting,
            skipped: 0,
            without_reader: 0,
            left_out: 0,
            unreachable: 0,
            ignored: 0,
            newest: None,
        };
        assert_eq!(State::of(&folder(1, false), false), State::Embedding);
        assert_eq!(State::of(&folder(2, false), false), State::Deepening);
        assert_eq!(State::of(&folder(2, true), false), State::Resting);
        assert_eq!(State::of(&folder(1, true), true), State::ModelFailed);
        let scans =
            Folder { state: FolderState::Reading, is_recognizing: true, ..folder(2, false) };
        assert_eq!(State::of(&scans, false), State::Recognizing);
    }
}
