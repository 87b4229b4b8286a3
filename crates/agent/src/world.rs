use std::sync::Arc;

use futures::future::BoxFuture;
use jipsa_messages::Problem;
use jipsa_models::Model;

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

    /// Whether what a built-in has just opened stays open, if that is still in doubt.
    fn confirm(
        &self,
        _opened: &jipsa_toolbox::Thing,
    ) -> Option<BoxFuture<'_, Result<(), Problem>>> {
        None
    }
}
