use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jipsa_index::Kind;
use jipsa_messages::{Problem, problem};
use jipsa_toolbox::given;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Files;

// Which files a call is about. A doc comment here would join each tool's description.
#[derive(Debug, Clone, Default, Deserialize, Serialize, JsonSchema)]
pub struct Filters {
    /// Only files in this folder, at any depth: a path, or a name such as "Downloads".
    #[schemars(length(max = 4096))]
    pub folder: Option<String>,
    /// An extension such as `pdf`, or `document`, `word`, `hangul`, `spreadsheet`, `slides`,
    /// `image`, `video` or `audio`. `doc` and `docx` are one kind, and `.docx` is only that.
    #[schemars(length(max = 40))]
    pub kind: Option<String>,
    /// Only files modified at or after this ISO 8601 date or time.
    #[schemars(length(max = 80))]
    pub modified_after: Option<String>,
    /// Only files modified before this ISO 8601 date or time. A date stands for its start.
    #[schemars(length(max = 80))]
    pub modified_before: Option<String>,
}

impl Files {
    pub(crate) fn resolve(&self, filters: &Filters) -> Result<jipsa_index::Filters, Problem> {
        Ok(jipsa_index::Filters {
            folder: given(&filters.folder).map(|name| self.scope(name)).transpose()?,
            kind: given(&filters.kind).map(Kind::from),
            modified_after: given(&filters.modified_after).map(time).transpose()?,
            modified_before: given(&filters.modified_before).map(time).transpose()?,
            ..Default::default()
        })
    }
}

/// A time without an offset is the user's own.
fn time(text: &str) -> Result<Timestamp, Problem> {
    let local = |_| TimeZone::system().to_timestamp(text.parse::<DateTime>()?);
    text.parse().or_else(local).map_err(|_| problem!(Invalid: "date_invalid", value = text))
}
