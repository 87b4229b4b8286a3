use jipsa_index::{NameHit, Quality};
use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Tool, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::spell;
use crate::{Files, Filters, problem, wording};

const DEFAULT_LIMIT: usize = 10;

/// Finds files by name, kind or date. The latest download is sort newest in folder Downloads.
///
/// A name may be partial or mistyped, or Hangul initials such as ㅎㅇㄹ. Without one, every file
/// that passes the filters is found.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindFiles {
    /// Words of the file's name, in any order.
    #[schemars(length(max = 1000))]
    pub name: Option<String>,
    pub sort: Option<Sort>,
    /// The most hits to give. 10 if left out.
    #[schemars(range(min = 1, max = 100))]
    pub limit: Option<usize>,
    #[serde(flatten)]
    pub filters: Filters,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Match,
    Newest,
    Largest,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Found {
    hits: Vec<Hit>,
    /// How many files match, however many hits are given.
    total: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Hit {
    #[schemars(transform = handle)]
    path: String,
    name: String,
    /// In bytes.
    size: u64,
    modified: String,
    /// `exact`: it is the name asked for. `contains`: it has every word. `fuzzy`: it would, but
    /// for a typo.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    quality: Option<&'static str>,
}

impl Tool for FindFiles {
    const NAME: &'static str = "find_files";
    const EFFECT: Effect = Effect::Read;
    type Host = Files;
    type Output = Found;

    fn run(self, files: &Files, call: &Call) -> Result<Done<Found>, Problem> {
        let data = files.find(&self, call.lang)?;
        Ok(Done { text: data.text(call.lang), data })
    }
}

impl Files {
    pub fn find(&self, request: &FindFiles, lang: Lang) -> Result<Found, Problem> {
        let filters = self.resolve(&request.filters)?;
        let sort = match request.sort {
            None | Some(Sort::Match) => jipsa_index::Sort::Match,
            Some(Sort::Newest) => jipsa_index::Sort::Newest,
            Some(Sort::Largest) => jipsa_index::Sort::Largest,
        };
        // With no watcher at work, the newest file is the very one that the index would lack.
        if sort == jipsa_index::Sort::Newest || filters.modified_after.is_some() {
            self.index.catch_up(filters.folder.as_deref()).map_err(problem)?;
        }
        let limit = request.limit.unwrap_or(DEFAULT_LIMIT);
        let found = self.index.find(request.name.as_deref(), sort, &filters, limit);
        let jipsa_index::Found { hits, total } = found.map_err(problem)?;
        let hits = hits.into_iter().map(Hit::from).collect();
        Ok(Found { hits, total, note: self.note_if_empty(lang)? })
    }
}

impl Found {
    pub fn text(&self, lang: Lang) -> String {
        let entry = |(number, hit): (usize, &Hit)| {
            let details = [wording::date(&hit.modified), &wording::size(hit.size)];
            Some(wording::entry(number, &hit.name, &details, &hit.path))
        };
        let rest = match self.total - self.hits.len() {
            _ if self.total == 0 => Some(message!("files_none")),
            0 => None,
            count => Some(message!("files_more", count = count)),
        };
        let remarks = [rest.map(|it| it.render(lang)), self.note.clone()];
        wording::lines((1..).zip(&self.hits).map(entry).chain(remarks))
    }
}

impl From<NameHit> for Hit {
    fn from(NameHit { path, name, size, modified, quality }: NameHit) -> Self {
        let quality = quality.map(|quality| match quality {
            Quality::Exact => "exact",
            Quality::Contains => "contains",
            Quality::Fuzzy => "fuzzy",
        });
        Self { path: spell(path), name, size, modified: wording::local_time(modified), quality }
    }
}

/// Counts the indexed files.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CountFiles {
    #[serde(flatten)]
    filters: Filters,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Counted {
    count: usize,
}

impl Tool for CountFiles {
    const NAME: &'static str = "count_files";
    const EFFECT: Effect = Effect::Read;
    type Host = Files;
    type Output = Counted;

    fn run(self, files: &Files, call: &Call) -> Result<Done<Counted>, Problem> {
        let count = files.index.count(&files.resolve(&self.filters)?).map_err(problem)?;
        let counted = message!("files_counted", count = count).render(call.lang);
        let text = wording::lines([Some(counted), files.note_if_empty(call.lang)?]);
        Ok(Done { data: Counted { count }, text })
    }
}
