//! "Last week's timesheet", taken apart.

use std::ops::Range;

use jiff::civil::Date;
use jipsa_index::{NameHit, Quality};
use jipsa_language::{Period, Slots};
use jipsa_messages::{Cure, problem};
use jipsa_toolbox::{Context, Miss, Planned, variant};

use super::{Words, stem};
use crate::shortfall::Shortfall;
use crate::{DatedBy, Files, Filters, FindFiles, SearchFiles, Sort};

const WILDCARD: &str = "*.";
const INBOX: &str = "Downloads";

/// The files that a command is about.
#[derive(Clone)]
pub(crate) struct Description<'a> {
    files: &'a Files,
    context: &'a Context<'a>,
    /// All of its words, which may well be a file's name: "지난주 회의록.txt".
    words: &'a str,
    pub(crate) name: Option<&'a str>,
    kind: Option<&'a str>,
    pub(crate) folder: Option<&'a str>,
    pub(crate) sort: Option<Sort>,
    days: Option<Range<Date>>,
    /// Which time of a file the words speak of: "I edited" or "I received".
    dated_by: Option<DatedBy>,
    has_file_word: bool,
}

impl<'a> Description<'a> {
    /// The reading of the `file` slot that leaves the least to the name, with what the rest of the
    /// command adds. Without that slot, a command is about all files.
    pub(crate) fn of(
        command: &Slots<'a>,
        files: &'a Files,
        context: &'a Context<'a>,
    ) -> Result<Self, Miss> {
        if !command.has("file") {
            let all = Self::new("", command, files, context).ok_or(Miss::Unsure)?;
            return Ok(Self { has_file_word: true, ..all });
        }
        let words = context.topic(command, "file")?;
        let text = context.sentence.part(words);
        let mut parses = text.parses("file");
        // The matcher skips dots, and would part `*.pptx` into a name and a kind.
        if words.contains(WILDCARD) {
            parses.retain(|slots| slots.get("name").is_some_and(|name| name.contains(WILDCARD)));
        }
        if let Some(rest) = text.strip_prefix("owner") {
            parses.retain(|it| {
                !it.get("name").is_some_and(|name| is_cut_short(name, words, rest, files))
            });
        }
        parses.sort_by_key(|slots| slots.get("name").map_or(0, str::len));
        let read = |slots: Slots<'a>| Self::new(words, &slots.and(command), files, context);
        parses.into_iter().find_map(read).ok_or(Miss::Unsure)
    }

    fn new(
        words: &'a str,
        slots: &Slots<'a>,
        files: &'a Files,
        context: &'a Context<'a>,
    ) -> Option<Self> {
        let is_folder =
            |name| files.desk.is_known_folder(name) || files.desk.find_folder(name).is_ok();
        let days = slots.spans().map(|period| past_days(period, context.today()));
        let days = days.collect::<Option<Vec<_>>>()?.into_iter().next();
        let is_modified = slots.all("dated").any(|it| it == "modified");
        let is_extension = |name: &&str| {
            name.strip_prefix(WILDCARD)
                .is_some_and(|it| it.bytes().all(|c| c.is_ascii_alphanumeric()))
        };
        let extension = slots.get("name").filter(is_extension);
        slots.get("folder").is_none_or(is_folder).then(|| Self {
            files,
            context,
            words,
            name: slots.get("name").filter(|_| extension.is_none()),
            kind: extension.or(slots.get("kind")),
            folder: slots.get("folder"),
            sort: variant(slots, "sort"),
            days,
            dated_by: if is_modified { Some(DatedBy::Modified) } else { variant(slots, "dated") },
            has_file_word: slots.has("sure") || words.contains(WILDCARD),
        })
    }

    /// True if it can only be about files, even if there are no such files.
    fn is_sure(&self) -> bool {
        let is_filtered = self.name.is_none() && self.kind.is_some() && self.is_specific();
        self.has_file_word || self.folder.is_some() || is_filtered
    }

    pub(crate) fn sure(self) -> Result<Self, Miss> {
        if self.is_sure() { Ok(self) } else { Err(Miss::Unsure) }
    }

    /// True if it says which file, and not just which kind.
    pub(crate) fn is_specific(&self) -> bool {
        self.name.or(self.folder).is_some() || self.sort.is_some() || self.days.is_some()
    }

    /// True if it says no more than "a file".
    pub(crate) fn is_any_file(&self) -> bool {
        let name = self.name.filter(|name| !self.context.sentence.part(name).is("no-topic"));
        self.has_file_word && self.kind.is_none() && !Self { name, ..self.clone() }.is_specific()
    }

    /// True if nothing in it shows that a file is meant.
    pub(crate) fn is_bare(&self) -> bool {
        !self.is_sure() && self.sort.is_none() && self.days.is_none()
    }

    /// True if it speaks of something that the user has, as no program's name does.
    pub(crate) fn is_owned(&self) -> bool {
        let rest = self.context.sentence.part(self.words).strip_prefix("owner");
        rest.is_some_and(|rest| rest.starts_with(' '))
    }

    /// True if `name` is all that it says, and is a kind of program, such as "mail".
    pub(crate) fn is_program_kind(&self, name: &str) -> bool {
        self.is_bare() && self.context.sentence.part(name).is("program-kind")
    }

    /// Whether a file that was found by the letters of `name` is what the description says.
    pub(crate) fn could_be(&self, hit: &NameHit, name: &str) -> bool {
        let (own, wanted) = (Words::of(&hit.name), Words::wanted(hit, name));
        hit.quality == Some(Quality::Exact) && own.spell(&wanted)
            || own.cover(&wanted) && (!self.is_bare() || Words::of(stem(hit)).are_one_of(&wanted))
    }

    /// The lookups to try in turn.
    pub(crate) fn lookups(&self) -> impl Iterator<Item = FindFiles> {
        let is_more_than_name = self.name.is_some_and(|name| name != self.words);
        let literal = is_more_than_name.then(|| FindFiles::named(self.words));
        let is_about_files = self.name.is_some() || self.is_sure();
        literal.into_iter().chain(is_about_files.then(|| self.lookup()))
    }

    pub(crate) fn lookup(&self) -> FindFiles {
        let is_dated = self.days.is_some() || self.sort == Some(Sort::Newest);
        let dated_by = self.dated_by.filter(|_| is_dated);
        let mut filters = self.filters(self.name.is_some());
        // Without a name to go by, only its place tells a received file from the user's own.
        let is_placeless =
            dated_by == Some(DatedBy::Arrived) && self.name.or(self.folder).is_none();
        if is_placeless && self.files.desk.known_folder(INBOX).is_some() {
            filters.folder = Some(INBOX.to_owned());
        }
        FindFiles {
            name: self.name.map(String::from),
            sort: self.sort,
            dated_by,
            limit: None,
            filters,
        }
    }

    pub(crate) fn search(&self, query: &str) -> Planned {
        SearchFiles { query: query.to_owned(), limit: None, filters: self.filters(true) }.into()
    }

    /// A call that lists the files: by name; failing that, by name at any date, since people
    /// misremember when; failing that, by what the files say.
    pub(crate) fn list(&self) -> Result<Planned, Miss> {
        let is_telling = |hit: &NameHit| self.is_sure() || hit.quality != Some(Quality::Fuzzy);
        let undated =
            self.name.and(self.days.as_ref()).map(|_| Self { days: None, ..*self }.lookup());
        let mut lookups = self.lookups().chain(undated);
        if let Some(lookup) = lookups.find(|it| self.files.hits(it).iter().any(is_telling)) {
            return Ok(lookup.into());
        }
        let has_extension =
            self.words.split('.').skip(1).any(|it| it.starts_with(char::is_alphabetic));
        match self.name {
            _ if !self.is_sure() => Err(self.doubt()),
            Some(name) if self.context.sentence.part(name).contains("calendar") => {
                Err(Miss::Unsure)
            }
            Some(name) if !has_extension => Ok(self.search(name)),
            _ => Ok(self.lookup().into()),
        }
    }

    /// Why no file was found for words that may not mean one.
    fn doubt(&self) -> Miss {
        let filters = self.files.resolve(&self.lookup().filters);
        match filters.and_then(|filters| self.files.shortfall(filters.folder.as_deref())) {
            Ok(Some(Shortfall::NoFolders)) => {
                Miss::Telling(problem!("nothing_indexed").with_cure(Cure::AddFolder { path: None }))
            }
            Ok(Some(_)) => Miss::Telling(problem!("index_incomplete").with_cure(Cure::Index)),
            _ => Miss::Unsure,
        }
    }

    fn filters(&self, is_beside_words: bool) -> Filters {
        // "The budget document" may be a spreadsheet.
        let kind = self.kind.filter(|kind| !is_beside_words || *kind != "document");
        let end =
            self.days.as_ref().map(|days| days.end).filter(|end| *end <= self.context.today());
        Filters {
            folder: self.folder.map(String::from),
            kind: kind.map(String::from),
            modified_after: self.days.as_ref().map(|days| days.start.to_string()),
            modified_before: end.map(|end| end.to_string()),
        }
    }
}

/// The days of a period, if a file can be from it. In "open the invoice tomorrow" none is.
pub(crate) fn past_days(period: Period, today: Date) -> Option<Range<Date>> {
    Some(period.days(today)).filter(|days| period.offset <= 0 && days.start.year() > 0)
}

/// Whether `name` lacks what `words` have before `rest` because that was taken for "my". It is in
/// 내이력서, but not in 제주 여행, and only the files can tell.
fn is_cut_short(name: &str, words: &str, rest: &str, files: &Files) -> bool {
    let is_found = |name: &str| {
        files.hits(&FindFiles::named(name)).iter().any(|hit| hit.quality != Some(Quality::Fuzzy))
    };
    rest.starts_with(name)
        && (is_found(&words[..words.len() - rest.len() + name.len()]) || !is_found(name))
}
