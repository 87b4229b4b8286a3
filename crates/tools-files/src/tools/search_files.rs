use std::ops::{Not, Range};

use jipsa_index::{Cursor, NameHit, Sort};
use jipsa_language::Slots;
use jipsa_locales::korean::{is_particle_after, without_object_particle};
use jipsa_messages::{Cure, Lang, Problem, message};
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, Fidelity, FileCard, Intent, Miss, Part, Tool, View, guess,
    handle,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::spell;
use crate::sentences::{Description, past_days};
use crate::shortfall::{Shortfall, nothing};
use crate::wording::{self, INDENT};
use crate::{Files, Filters, problem};

const DEFAULT_LIMIT: usize = 10;

/// Searches inside the user's files, by words and meaning. `kind`: an extension, document,
/// spreadsheet, slides or image. Dates are ISO.
///
/// Gives one hit a file, best first, with the passage that matches. A Korean query finds English
/// files, and the reverse. Pass a hit's `path` and `cursor` to `read_file` for more of it. If no
/// file matches, `near` has the closest, which are only guesses.
#[derive(Debug, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchFiles {
    /// Keywords or a question, as plain text. `*.pdf` in it asks for only such files.
    #[schemars(length(min = 1, max = 8000))]
    pub query: String,
    /// The most hits to give. 10 if left out.
    #[schemars(range(min = 1, max = 100))]
    pub limit: Option<usize>,
    #[serde(flatten)]
    pub filters: Filters,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Hits {
    /// Only files that match.
    pub hits: Vec<Hit>,
    /// If none does, up to three that come closest. They are only guesses.
    #[schemars(transform = guess)]
    near: Vec<Hit>,
    /// Indexing is unfinished or held up, so files may be missing.
    #[serde(default, skip_serializing_if = "Not::not")]
    incomplete: bool,
    /// What this search had to do without, and the remedy.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "wording::as_text")]
    #[schemars(with = "Option<String>")]
    note: Vec<Part>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Hit {
    #[schemars(transform = handle)]
    path: String,
    name: String,
    /// In a table: its header and the matching row, a line each.
    snippet: String,
    /// The page, slide, sheet or heading, if the format has such.
    location: Option<String>,
    /// Has `read_file` start at the snippet.
    #[schemars(transform = handle)]
    cursor: String,
    modified: String,
    /// It has been deleted, or its drive is unplugged.
    #[serde(default, skip_serializing_if = "Not::not")]
    away: bool,
    /// Higher is better. A match has 0.5 or more, and a guess has less.
    score: f64,
    /// Where the snippet matches the query: each a start and an end, counted in characters.
    highlights: Vec<[usize; 2]>,
    #[serde(skip)]
    concealed: Option<Box<Hit>>,
}

impl Tool for SearchFiles {
    const NAME: &'static str = "search_files";
    const EFFECTS: &[Effect] = &[Effect::Read];
    const INTENTS: &[Intent<Files>] = &[("search_files", search)];
    type Host = Files;
    type Output = Hits;

    fn run(self, files: &Files, call: &Call) -> Result<Done<Hits>, Problem> {
        Ok(files.search(&self, call.lang)?.told(call.lang))
    }

    fn concealed(found: &Hits, call: &Call) -> Option<Done<Hits>> {
        found.hits.iter().chain(&found.near).find(|hit| hit.concealed.is_some())?;
        let twin = |hit: &Hit| hit.concealed.as_deref().unwrap_or(hit).clone();
        let [hits, near] = [&found.hits, &found.near].map(|all| all.iter().map(twin).collect());
        Some(Hits { hits, near, note: found.note.clone(), ..*found }.told(call.lang))
    }
}

fn search(slots: &Slots<'_>, files: &Files, context: &Context<'_>) -> Calls {
    let query = context.topic(slots, "query")?;
    if slots.get("particle").is_some_and(|particle| !is_particle_after(query, particle)) {
        return Err(Miss::Unsure);
    }
    let query = context.sentence.part(without_object_particle(query));
    if slots.has("if_found") {
        return if_found(query.as_str(), files);
    }
    let within = Description::of(slots, files, context)?.sure()?;
    let is_past =
        |when: &Slots<'_>| when.span().and_then(|it| past_days(it, context.today())).is_some();
    let is_by_name = slots.has("anywhere")
        && (within.folder.is_some() || query.mentions("timely").iter().flatten().any(is_past));
    let is_topic = !is_by_name && !query.parses("timely").iter().any(is_past);
    let is_search = within.name.is_none() && is_topic;
    is_search.then(|| vec![within.search(query.as_str())]).ok_or(Miss::Unsure)
}

fn if_found(query: &str, files: &Files) -> Calls {
    let search = SearchFiles { query: query.to_owned(), limit: None, filters: Filters::default() };
    let found = files.index.search(query, &Default::default(), 1);
    // If the files can't be searched, the call says why, and the words go nowhere else.
    if found.is_ok_and(|it| it.hits.is_empty()) {
        Err(Miss::Unsure)
    } else {
        Ok(vec![search.into()])
    }
}

impl Files {
    pub fn search(&self, request: &SearchFiles, lang: Lang) -> Result<Hits, Problem> {
        use jipsa_index::Meaning::{Incomplete, Lacking, Used};

        let mut filters = self.resolve(&request.filters)?;
        let query = filters.take_extensions(&request.query);
        let limit = request.limit.unwrap_or(DEFAULT_LIMIT);
        if query.is_empty() && !request.query.trim().is_empty() {
            return self.all_of_a_kind(&filters, limit, lang);
        }
        let search = || self.index.search(&query, &filters, limit);
        let found = self.index.freshly(filters.folder.as_deref(), search).map_err(problem)?;
        if found.hits.is_empty() && filters.kind.is_none() {
            let kind = Some(query.as_str().into());
            let filters = jipsa_index::Filters { kind, ..filters.clone() };
            if self.index.count(&filters).map_err(problem)? > 0 {
                return self.all_of_a_kind(&filters, limit, lang);
            }
        }
        let setback = || self.index.model_failure().as_deref().map(wording::setback);
        let lack = match found.meaning {
            _ if found.unread > 0 => {
                Some(message!("lack_words", count = found.unread).with_cure(Cure::Index))
            }
            _ if found.outdated > 0 => {
                Some(message!("lack_rereading", count = found.outdated).with_cure(Cure::Index))
            }
            Lacking(lack) => setback().or_else(|| Some(wording::lack(&lack))),
            Incomplete { missing } => setback().or_else(|| {
                Some(message!("lack_some_vectors", count = missing).with_cure(Cure::Index))
            }),
            Used => None,
        };
        let folder = filters.folder.as_deref();
        let hindrance = if found.hits.is_empty() { self.hindrance(folder)? } else { None };
        let lacks = || wording::notices(hindrance.into_iter().chain(lack), lang);
        let shortfall = self.shortfall(folder)?;
        Ok(Hits {
            incomplete: found.unread + found.outdated > 0
                || shortfall.is_some_and(Shortfall::leaves_files_out),
            hits: found.hits.into_iter().map(|hit| Hit::new(hit, lang)).collect(),
            near: found.near.into_iter().map(|hit| Hit::new(hit, lang)).collect(),
            note: shortfall.map_or_else(lacks, |it| vec![it.notice(lang)]),
        })
    }

    /// The answer to a query that only names a kind, such as `*.pptx` or 엑셀.
    fn all_of_a_kind(
        &self,
        filters: &jipsa_index::Filters,
        limit: usize,
        lang: Lang,
    ) -> Result<Hits, Problem> {
        let find = || self.index.find(None, Sort::Match, filters, limit);
        let found = self.index.freshly(filters.folder.as_deref(), find).map_err(problem)?;
        let shortfall = self.shortfall(filters.folder.as_deref())?;
        Ok(Hits {
            hits: found.hits.into_iter().map(Hit::from).collect(),
            near: Vec::new(),
            incomplete: shortfall.is_some_and(Shortfall::leaves_files_out),
            note: shortfall.iter().map(|it| it.notice(lang)).collect(),
        })
    }
}

impl Hits {
    fn told(self, lang: Lang) -> Done<Self> {
        let entry = |(number, hit): (usize, &Hit)| {
            hit.pieces(number, lang).map(|it| it.0).collect::<String>()
        };
        let found = (!self.hits.is_empty()).then(|| {
            let text = wording::lines((1..).zip(&self.hits).map(entry));
            Part::new(
                text,
                View::Files { files: self.hits.iter().map(Hit::card).collect(), more: 0 },
            )
        });
        let parts: Vec<_> = found.into_iter().chain(self.remarks(lang)).collect();
        let fidelity = if self.hits.is_empty() { Fidelity::Exact } else { Fidelity::Altered };
        Done::new(self, parts).with_fidelity(fidelity)
    }

    /// What there is to say after the hits.
    pub fn remarks(&self, lang: Lang) -> Vec<Part> {
        // A guess's passage is probably about something else.
        let bare = |hit: &Hit| FileCard { snippet: String::new(), location: None, ..hit.card() };
        let guesses = self.near.iter().map(bare).collect();
        let nothing = self.hits.is_empty().then(|| nothing(self.incomplete, guesses, lang));
        nothing.into_iter().flatten().chain(self.note.clone()).collect()
    }
}

impl Hit {
    fn new(hit: jipsa_index::Hit, lang: Lang) -> Self {
        let chars = |end| hit.snippet.text[..end].chars().count();
        let in_chars = |span: &Range<usize>| [chars(span.start), chars(span.end)];
        Self {
            highlights: hit.snippet.highlights.iter().map(in_chars).collect(),
            path: spell(hit.path),
            name: hit.name,
            snippet: hit.snippet.text,
            location: hit.location.map(|location| wording::location(location, lang)),
            cursor: hit.cursor.to_string(),
            modified: wording::local_time(hit.modified),
            away: hit.is_away,
            score: (f64::from(hit.score) * 1e4).round() / 1e4,
            concealed: hit.concealed.map(|it| Self::new(*it, lang).into()),
        }
    }

    fn card(&self) -> FileCard {
        let Self { path, name, snippet, location, modified, away, highlights, .. } = self.clone();
        FileCard { path, name, snippet, highlights, location, modified: Some(modified), away }
    }

    /// The hit as an entry of a list, in pieces that each say whether they match the query.
    pub fn pieces(&self, number: usize, lang: Lang) -> impl Iterator<Item = (String, bool)> {
        let away = wording::away(self.away, lang);
        let details =
            [self.location.as_deref(), Some(wording::date(&self.modified)), away.as_deref()];
        let mut head = wording::entry(number, &self.name, &details, &self.path);
        if !self.snippet.is_empty() {
            head = format!("{head}\n{INDENT}");
        }
        let (mut rest, mut start) = (self.snippet.chars(), 0);
        let ends = self.highlights.iter().flatten().copied().chain([usize::MAX]);
        let snippet = ends.zip([false, true].into_iter().cycle()).map(move |(end, is_match)| {
            let length = end - std::mem::replace(&mut start, end);
            let piece: String = rest.by_ref().take(length).collect();
            (piece.replace('\n', &format!("\n{INDENT}")), is_match)
        });
        [(head, false)].into_iter().chain(snippet)
    }
}

impl From<NameHit> for Hit {
    fn from(hit: NameHit) -> Self {
        Self {
            path: spell(hit.path),
            name: hit.name,
            snippet: String::new(),
            location: None,
            cursor: Cursor::default().to_string(),
            modified: wording::local_time(hit.modified),
            away: hit.is_away,
            score: 1.0,
            highlights: Vec::new(),
            concealed: None,
        }
    }
}
