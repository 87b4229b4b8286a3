//! A conversation may be renamed or erased at any time, by any process.

use std::fs;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use jipsa_messages::Problem;
use jipsa_store::{ConversationId, Store};

use crate::service::Address;
use crate::{App, Command};

/// A file's time is coarser than the clock, by this much on a memory stick.
const FILE_TIME_STEP: Duration = Duration::from_secs(2);

/// One conversation, whatever it comes to be called.
pub struct Conversation {
    store: Arc<Store>,
    pub(crate) id: ConversationId,
}

impl Conversation {
    /// `None` once it is erased.
    pub fn name(&self) -> Result<Option<String>, Problem> {
        self.store.conversation_name(self.id)
    }
}

impl App {
    /// The conversation that a command's turn belongs to. Where a new one can't be saved, the turn
    /// runs without, and says so.
    pub fn enter_conversation(&self, command: &Command) -> Result<Option<Conversation>, Problem> {
        // The turn is to tell only of its own.
        self.store.take_unsaved();
        match &command.conversation {
            None => Ok(None),
            Some(name) if command.dry_run => {
                Ok(self.store.conversation_id(name)?.map(|id| self.with_id(id)))
            }
            Some(name) => self.conversation(name),
        }
    }

    /// The conversation of this name, which is started if it is new and can be saved.
    pub fn conversation(&self, name: &str) -> Result<Option<Conversation>, Problem> {
        match self.store.enter_conversation(name) {
            Err(problem) if problem.kind().is_unsaved() => Ok(None),
            entered => entered.map(|id| Some(self.with_id(id))),
        }
    }

    /// Erases a conversation from everywhere in the home.
    pub fn erase_conversation(&self, name: &str) -> Result<(), Problem> {
        self.erase_caches(self.store.remove_conversation(name)?);
        // Only a service takes uploads, so without one none is about to be sent.
        let is_served = !matches!(Address::running(self.home()), Ok(None));
        self.remove_unsent_pictures(if is_served {
            Duration::from_hours(1)
        } else {
            Duration::ZERO
        })
    }

    /// What turns may have left outside the database since `began`. None of it is needed.
    pub(crate) fn erase_caches(&self, began: SystemTime) {
        let home = self.home();
        let videos = home.data("video-cache").read_dir().into_iter().flatten().flatten();
        let notes = ["launches.json", "opened.json"].map(|name| home.data(name));
        for path in videos.map(|entry| entry.path()).chain(notes) {
            let written = path.metadata().and_then(|it| it.modified());
            if written.is_ok_and(|written| written + FILE_TIME_STEP >= began)
                && let Err(cause) = fs::remove_file(&path)
            {
                tracing::warn!(%cause, path = %path.display(), "not erased");
            }
        }
    }

    fn with_id(&self, id: ConversationId) -> Conversation {
        Conversation { store: self.store.clone(), id }
    }
}
