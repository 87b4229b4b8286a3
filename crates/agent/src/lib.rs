//! Rules, planner and executor.
//!
//! Only one step needs judgement: deciding what a sentence means. Rules do that where they are
//! sure, and a model does it otherwise. What follows is ordinary code, in which nothing that a
//! tool returns can choose the next tool.

mod bulk;
mod event;
mod execute;
#[cfg(test)]
mod fuzz;
mod guesses;
mod meter;
mod output;
mod plan;
mod planner;
mod reading;
mod record;
mod reference;
mod relay;
mod routine;
mod rules;
mod scope;
mod secrets;
mod transcript;
mod turn;
mod validate;

use std::path::PathBuf;
use std::sync::Arc;

use futures::future::BoxFuture;
use jipsa_gate::{Gate, Selection};
use jipsa_hub::Arguments;
use jipsa_messages::{Lang, Problem, clip};
use jipsa_models::Model;
use jipsa_store::{ConversationId, Store};
use tokio_util::sync::CancellationToken;

pub use event::{Done, Event, Listener, Source, Status};
pub use plan::{Plan, Step, Then};
pub use record::Attachment;
pub use routine::Routine;
pub use transcript::{PastStep, PastTurn};

/// Everything outside the conversation that a turn consults. Calls may block.
pub trait World: Send + Sync {
    /// The configured model, if there is one. Asked only once a turn needs it.
    fn model(&self) -> Result<Option<Arc<dyn Model>>, Problem>;

    /// How close in meaning each of `texts` is to `query`, if an embedding model is at hand.
    fn closeness(&self, query: &str, texts: &[String]) -> Option<Vec<f32>>;

    /// The installed names of the programs that `name` certainly means, likeliest first.
    fn programs(&self, name: &str) -> Result<Vec<String>, Problem>;

    /// Whether `name` is Downloads, Desktop or another of the system's folders.
    fn is_known_folder(&self, name: &str) -> bool;

    /// The one folder that `name` stands for.
    fn folder(&self, name: &str) -> Result<PathBuf, Problem>;

    /// Whether `text` is spelled as a path, and leads to a file.
    fn is_file(&self, text: &str) -> bool;

    /// What the tool `find_files` would give for these arguments.
    fn find_files(&self, arguments: &serde_json::Value) -> Result<serde_json::Value, Problem>;

    /// Whether what a built-in has just opened stays open, if that is still in doubt.
    fn confirm(
        &self,
        _opened: &jipsa_toolbox::Thing,
    ) -> Option<BoxFuture<'_, Result<(), Problem>>> {
        None
    }
}

/// Runs turns.
pub struct Agent<'a> {
    pub gate: &'a Gate,
    pub store: &'a Store,
    pub world: &'a dyn World,
}

/// What the user asks for.
#[derive(Debug, Clone)]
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
}

impl Order {
    pub fn sentence(&self) -> Option<&str> {
        match self {
            Self::Sentence(sentence) | Self::Call { sentence, .. } => Some(sentence),
            Self::Routine { .. } => None,
        }
    }
}

/// One turn's order, and its circumstances.
#[derive(Debug, Clone)]
pub struct Input {
    pub order: Order,
    /// Without one, the turn has no history and is not remembered.
    pub conversation: Option<ConversationId>,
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
