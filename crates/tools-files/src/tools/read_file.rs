use jipsa_index::Landmark;
use jipsa_messages::{Lang, Problem, message, problem};
use jipsa_toolbox::{Call, Done, Effect, Fidelity, Thing, Tool, given, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::spell;
use crate::{Files, problem, wording};

const DEFAULT_CHARS: usize = 8_000;

/// Reads an indexed file's text: from the top, from a `cursor`, or the passages matching `query`.
///
/// It reads PDF, Office, HWP, scans, pictures and the other indexed formats, and nothing outside the
/// indexed folders. To read on, call it again with `next_cursor`. `***` stands in the place of a secret.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReadFile {
    #[schemars(length(min = 1, max = 4096))]
    path: String,
    /// From a hit of `search_files`, or an earlier `next_cursor`.
    #[schemars(length(max = 40))]
    cursor: Option<String>,
    #[schemars(length(max = 8000))]
    query: Option<String>,
    /// The most characters to give. 8,000 if left out.
    #[schemars(range(min = 1, max = 1_000_000))]
    max_chars: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Excerpt {
    #[schemars(transform = handle)]
    path: String,
    /// A line such as `[page 2]` stands where another page, slide, sheet or section starts.
    text: String,
    /// The page, slide, sheet or heading at which the text starts.
    location: Option<String>,
    /// Null at the end.
    #[schemars(transform = handle)]
    next_cursor: Option<String>,
    /// Given with a part of a table, which is whole rows under their header: how many more rows
    /// there are, or match `query`. Follow `next_cursor` with the same `query` to get them.
    more_rows: Option<usize>,
    /// Whether `text` is the whole file, character for character.
    verbatim: bool,
    #[serde(skip)]
    concealed: Option<Box<jipsa_index::Excerpt>>,
}

impl Tool for ReadFile {
    const NAME: &'static str = "read_file";
    const EFFECTS: &[Effect] = &[Effect::Read];
    type Host = Files;
    type Output = Excerpt;

    fn run(self, files: &Files, call: &Call) -> Result<Done<Excerpt>, Problem> {
        let parse = |text: &str| {
            text.parse().map_err(|_| problem!(Invalid: "cursor_invalid", value = text))
        };
        let cursor = given(&self.cursor).map(parse).transpose()?;
        let path = files.locate(&self.path)?;
        let query = given(&self.query);
        let is_passage = cursor.is_some() || query.is_some() || self.max_chars.is_some();
        let room = call.room.filter(|_| !is_passage);
        let max_chars = self.max_chars.or(room).unwrap_or(DEFAULT_CHARS);
        let mark = |landmark: Landmark<'_>| wording::mark(landmark, call.lang);
        let read = files.index.read(&path, cursor, query, max_chars, &mark).map_err(problem)?;
        let fidelity = match read.next_cursor {
            Some(_) if room.is_some() => Fidelity::Cut,
            _ if read.is_verbatim => Fidelity::Exact,
            _ => Fidelity::Altered,
        };
        Ok(told(read, call.lang).with_fidelity(fidelity))
    }

    fn concealed(excerpt: &Excerpt, call: &Call) -> Option<Done<Excerpt>> {
        Some(told(*excerpt.concealed.clone()?, call.lang))
    }
}

fn told(read: jipsa_index::Excerpt, lang: Lang) -> Done<Excerpt> {
    // Some clients show their model the text alone, which may start in the middle of a page.
    let opening = read.location.as_ref().map(|it| wording::mark(Landmark::Place(Some(it)), lang));
    let opening = opening
        .filter(|mark| !read.is_verbatim && !read.text.starts_with(mark))
        .unwrap_or_default();

    let data = Excerpt {
        path: spell(read.path),
        text: read.text,
        location: read.location.map(|location| wording::location(location, lang)),
        next_cursor: read.next_cursor.map(|cursor| cursor.to_string()),
        more_rows: read.more_rows,
        verbatim: read.is_verbatim,
        concealed: read.concealed,
    };
    let text = match (data.text.as_str(), &data.next_cursor) {
        ("", _) => message!("not_found").render(lang),
        (text, None) => opening + text,
        (text, Some(cursor)) => {
            let more = message!("read_more", cursor = cursor).render(lang);
            format!("{opening}{text}\n\n{more}")
        }
    };
    let file = Thing::File { path: data.path.clone() };
    Done::new(data, [text.into()]).about(file)
}
