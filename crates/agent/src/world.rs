use std::sync::Arc;

use futures::future::BoxFuture;
use jipsa_messages::Problem;
use jipsa_models::Model;
use jipsa_store::NewReminder;
use jipsa_toolbox::Part;

use crate::later::Scheduled;

/// Everything outside the conversation that a turn consults. Calls may block.
pub trait World: Send + Sync {
    /// The configured model, if there is one. Asked only once a turn needs it.
    fn model(&self) -> Result<Option<Arc<dyn Model>>, Problem>;

    /// What each of a turn's model calls is told of the user.
    fn briefing(&self) -> Option<String> {
        None
    }

    /// How close in meaning each of `texts` is to `query`, if an embedding model is at hand.
    fn closeness(&self, query: &str, texts: &[String]) -> Option<Vec<f32>>;

    /// Stores a plan to be run when `reminder` is due. Returns the reply, which begins with `said`.
    fn schedule(
        &self,
        reminder: &NewReminder,
        plan: &Scheduled,
        said: String,
    ) -> Result<Vec<Part>, Problem>;

    /// Whether what a built-in has just opened stays open, if that is still in doubt.
    fn confirm(
        &self,
        _opened: &jipsa_toolbox::Thing,
    ) -> Option<BoxFuture<'_, Result<(), Problem>>> {
        None
    }
}
