use std::ops::Not;
use std::path::PathBuf;

use jipsa_index::{NameHit, Quality};
use jipsa_language::Slots;
use jipsa_messages::{Lang, Problem, message};
use jipsa_platform::paths::canonical;
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, FileCard, Intent, Miss, Part, Tool, View, guess, handle,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::spell;
use crate::sentences::Description;
use crate::shortfall::{Shortfall, nothing};
use crate::{Files, Filters, problem, wording};

const DEFAULT_LIMIT: usize = 10;
const WHICH_FILE: &str = "which_file";

/// Finds files by name, kind or date. The latest download is sort newest in folder Downloads.
/// Received files are dated_by arrived, in Downloads.
///
/// A name may be partial or mistyped, Hangul initials such as ㅎㅇㄹ, or `*.pdf`. Folders' names,
/// everyday synonyms and other spellings of a date count. Without a name, every file that passes
/// the filters is found.
#[derive(Debug, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindFiles {
    /// Words of the file's name, in any order.
    #[schemars(length(max = 1000))]
    pub name: Option<String>,
    pub sort: Option<Sort>,
    /// What the dates and sort newest go by. `arrived`: when a file was downloaded or copied.
    pub dated_by: Option<DatedBy>,
    /// The most hits to give. 10 if left out.
    #[schemars(range(min = 1, max = 100))]
    pub limit: Option<usize>,
    #[serde(flatten)]
    pub filters: Filters,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    Match,
    Newest,
    Largest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DatedBy {
    Modified,
    Arrived,
}

impl From<DatedBy> for jipsa_index::DatedBy {
    fn from(dated_by: DatedBy) -> Self {
        match dated_by {
            DatedBy::Modified => Self::Change,
            DatedBy::Arrived => Self::Arrival,
        }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Found {
    hits: Vec<Hit>,
    /// If no file matches, up to three with that name and another date. They are only guesses.
    #[schemars(transform = guess)]
    near: Vec<Hit>,
    /// How many files match, however many hits are given.
    total: usize,
    /// Indexing is unfinished or held up, so files may be missing.
    #[serde(default, skip_serializing_if = "Not::not")]
    incomplete: bool,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "wording::as_text")]
    #[schemars(with = "Option<String>")]
    note: Option<Part>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
struct Hit {
    #[schemars(transform = handle)]
    path: String,
    name: String,
    /// In bytes.
    size: u64,
    modified: String,
    /// When it was downloaded or copied, if the files were dated by that.
    #[serde(skip_serializing_if = "Option::is_none")]
    arrived: Option<String>,
    /// It has been deleted, or its drive is unplugged.
    #[serde(default, skip_serializing_if = "Not::not")]
    away: bool,
    /// `exact`: it is the name asked for. `contains`: it has every word. `equivalent`: it has them
    /// as synonyms, in its folders' names, or with the date spelled otherwise. `fuzzy`: it would
    /// have them, but for a typo.
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    quality: Option<&'static str>,
    /// With `equivalent`: what was asked for in this name's own words, and without the date.
    #[serde(skip_serializing_if = "Option::is_none")]
    named_as: Option<String>,
}

impl Tool for FindFiles {
    const NAME: &'static str = "find_files";
    const EFFECTS: &[Effect] = &[Effect::Read];
    const INTENTS: &[Intent<Files>] =
        &[("find_files", find), ("list_files", list), ("file_wanted", answer)];
    type Host = Files;
    type Output = Found;

    fn run(self, files: &Files, call: &Call) -> Result<Done<Found>, Problem> {
        let data = files.find(&self, call.lang)?;
        let parts = data.parts(call.lang);
        Ok(Done::new(data, parts))
    }
}

fn find(slots: &Slots<'_>, files: &Files, context: &Context<'_>) -> Calls {
    let wanted = Description::of(slots, files, context)?;
    if wanted.is_any_file() {
        return Err(Miss::ask(WHICH_FILE, message!("which_file"), &()));
    }
    Ok(vec![wanted.list()?])
}

fn answer(slots: &Slots<'_>, files: &Files, context: &Context<'_>) -> Calls {
    context.asked::<()>(WHICH_FILE).ok_or(Miss::Unsure)?;
    let (words, wanted) = (context.topic(slots, "file")?, Description::of(slots, files, context)?);
    Ok(vec![wanted.list().unwrap_or_else(|_| wanted.search(words))])
}

/// "What is the biggest file?" asks for a list, but "what is a PDF?" does not. Nor does a bare "PDF".
fn list(slots: &Slots<'_>, files: &Files, context: &Context<'_>) -> Calls {
    let wanted = Description::of(slots, files, context)?.sure()?;
    if slots.has("sorted") && (wanted.name.is_some() || wanted.sort.is_none())
        || slots.has("verbless") && (wanted.name.is_some() || !wanted.is_specific())
    {
        return Err(Miss::Unsure);
    }
    Ok(vec![wanted.list()?])
}

impl FindFiles {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..Self::default() }
    }
}

impl Files {
    pub fn find(&self, request: &FindFiles, lang: Lang) -> Result<Found, Problem> {
        let (jipsa_index::Found { hits, total, near }, filters) = self.look_up(request)?;
        let by_arrival = filters.dated_by == jipsa_index::DatedBy::Arrival;
        let [hits, near] =
            [hits, near].map(|all| all.into_iter().map(|hit| Hit::new(hit, by_arrival)).collect());
        let shortfall = self.shortfall(filters.folder.as_deref())?;
        let incomplete = shortfall.is_some_and(Shortfall::leaves_files_out);
        Ok(Found { hits, near, total, incomplete, note: shortfall.map(|it| it.notice(lang)) })
    }

    /// What a call would find. What goes wrong here is for the call to say, if it comes to one.
    pub(crate) fn hits(&self, request: &FindFiles) -> Vec<NameHit> {
        self.look_up(request).map(|(found, _)| found.hits).unwrap_or_default()
    }

    fn look_up(
        &self,
        request: &FindFiles,
    ) -> Result<(jipsa_index::Found, jipsa_index::Filters), Problem> {
        let mut filters = self.resolve(&request.filters)?;
        let name = request.name.as_deref().map(|name| filters.take_extensions(name));
        let dated_by = request.dated_by.unwrap_or_else(|| self.usual_dating(&filters));
        let filters = jipsa_index::Filters { dated_by: dated_by.into(), ..filters };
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
        let find = || self.index.find(name.as_deref(), sort, &filters, limit);
        let found = self.index.freshly(filters.folder.as_deref(), find);
        Ok((found.map_err(problem)?, filters))
    }

    /// The newest file in Downloads is the one that came last, whatever date it brought along.
    fn usual_dating(&self, filters: &jipsa_index::Filters) -> DatedBy {
        let is_downloads = |folder: &PathBuf| {
            let downloads = self.desk.known_folder("downloads");
            downloads.is_some_and(|it| canonical(&it).ok() == canonical(folder).ok())
        };
        let has_dates = filters.modified_after.or(filters.modified_before).is_some();
        let by_arrival = !has_dates && filters.folder.as_ref().is_some_and(is_downloads);
        if by_arrival { DatedBy::Arrived } else { DatedBy::Modified }
    }
}

impl Found {
    pub fn parts(&self, lang: Lang) -> Vec<Part> {
        let entry = |(number, hit): (usize, &Hit)| {
            let date = wording::date(hit.arrived.as_ref().unwrap_or(&hit.modified));
            let (size, away) = (wording::size(hit.size), wording::away(hit.away, lang));
            let details = [Some(date), Some(&size), away.as_deref()];
            Some(wording::entry(number, &hit.name, &details, &hit.path))
        };
        let cards = |hits: &[Hit]| hits.iter().map(Hit::card).collect();
        let mut parts = if self.total == 0 {
            nothing(self.incomplete, cards(&self.near), lang)
        } else {
            let more = self.total - self.hits.len();
            let rest = (more > 0).then(|| message!("files_more", count = more).render(lang));
            let text = wording::lines((1..).zip(&self.hits).map(entry).chain([rest]));
            vec![Part::new(text, View::Files { files: cards(&self.hits), more })]
        };
        parts.extend(self.note.clone());
        parts
    }
}

impl Hit {
    fn new(hit: NameHit, by_arrival: bool) -> Self {
        let NameHit { path, name, size, modified, arrived, is_away, quality, named_as } = hit;
        let quality = quality.map(|quality| match quality {
            Quality::Exact => "exact",
            Quality::Contains => "contains",
            Quality::Equivalent => "equivalent",
            Quality::Fuzzy => "fuzzy",
        });
        Self {
            path: spell(path),
            name,
            size,
            modified: wording::local_time(modified),
            arrived: by_arrival.then(|| wording::local_time(arrived)),
            away: is_away,
            quality,
            named_as,
        }
    }

    fn card(&self) -> FileCard {
        let Self { path, name, modified, away, .. } = self.clone();
        FileCard { path, name, modified: Some(modified), away, ..FileCard::default() }
    }
}
