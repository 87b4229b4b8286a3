use std::path::PathBuf;
use std::sync::Arc;

use futures::future::BoxFuture;
use jipsa_messages::Problem;
use jipsa_models::Model;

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
