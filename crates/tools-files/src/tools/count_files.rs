use jipsa_language::Slots;
use jipsa_messages::{Problem, message};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::sentences::Description;
use crate::shortfall::Shortfall;
use crate::{DatedBy, Files, Filters, FindFiles, problem};

/// Counts the indexed files.
#[derive(Deserialize, Serialize, JsonSchema)]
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
    const INTENTS: &[Intent<Files>] = &[("count_files", count)];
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

fn count(slots: &Slots<'_>, files: &Files, context: &Context<'_>) -> Calls {
    match Description::of(slots, files, context)?.sure()?.lookup() {
        FindFiles { name: None, sort: None, dated_by, filters, .. } => {
            Ok(vec![CountFiles { dated_by, filters }.into()])
        }
        _ => Err(Miss::Unsure),
    }
}
