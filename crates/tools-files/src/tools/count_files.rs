use jipsa_messages::{Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::shortfall::Shortfall;
use crate::{DatedBy, Files, Filters, problem};

/// Counts the indexed files.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CountFiles {
    /// What the dates go by. `arrived`: when a file was downloaded or copied.
    dated_by: Option<DatedBy>,
    #[serde(flatten)]
    filters: Filters,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Counted {
    count: usize,
    /// Why there may be more.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

impl Tool for CountFiles {
    const NAME: &'static str = "count_files";
    const EFFECTS: &[Effect] = &[Effect::Read];
    type Host = Files;
    type Output = Counted;

    fn run(self, files: &Files, call: &Call) -> Result<Done<Counted>, Problem> {
        let dated_by = self.dated_by.map(Into::into).unwrap_or_default();
        let filters = jipsa_index::Filters { dated_by, ..files.resolve(&self.filters)? };
        if filters.modified_after.is_some() {
            files.index.catch_up(filters.folder.as_deref()).map_err(problem)?;
        } else {
            files.index.glance(filters.folder.as_deref());
        }
        let count = files.index.count(&filters).map_err(problem)?;
        let shortfall = files.shortfall(filters.folder.as_deref())?;
        let counted = if shortfall.is_some_and(Shortfall::leaves_files_out) {
            message!("files_counted_so_far", count = count)
        } else {
            message!("files_counted", count = count)
        };
        let note = shortfall.map(|it| it.notice(call.lang));
        let parts = [counted.render(call.lang).into()].into_iter().chain(note.clone());
        Ok(Done::new(Counted { count, note: note.map(|it| it.text) }, parts))
    }
}
