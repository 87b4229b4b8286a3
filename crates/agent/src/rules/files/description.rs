//! "Last week's timesheet", taken apart.

use serde_json::{Value, json};

use super::wording::Words;
use super::{Hit, Quality, dates, look_up};
use crate::rules::matcher::{Command, Matcher, Slots};
use crate::rules::{Context, GRAMMAR, Miss, free_text};

const WILDCARD: &str = "*.";

/// The files that a command is about.
pub(super) struct Description<'a> {
    /// All of its words, which may well be a file's name: "지난주 회의록.txt".
    words: &'a str,
    name: Option<&'a str>,
    kind: Option<&'a str>,
    folder: Option<&'a str>,
    sort: Option<&'a str>,
    period: Option<dates::Period>,
    /// Which time of a file the words speak of: "I edited" or "I received".
    dated_by: Option<&'a str>,
    /// Where received files go, if the words speak of such and there is a folder for them.
    inbox: Option<&'a str>,
    has_file_word: bool,
}

impl<'a> Description<'a> {
    /// The reading of the `file` slot that leaves the least to the name, with what the rest of the
    /// command adds. Without that slot, a command is about all files.
    pub(super) fn of(command: &Command<'a>, context: &Context<'_>) -> Result<Self, Miss> {
        if command.slot("file").is_none() {
            let all = Self::new("", &command.slots, context).ok_or(Miss::Unsure)?;
            return Ok(Self { has_file_word: true, ..all });
        }
        let words = free_text(command, "file")?;
        let mut parses = Matcher::new(&GRAMMAR, words).parses("file");
        // The matcher skips dots, and would part `*.pptx` into a name and a kind.
        if words.contains(WILDCARD) {
            parses.retain(|slots| slots.get("name").is_some_and(|name| name.contains(WILDCARD)));
        }
        parses.retain(|slots| slots.get("name").is_none_or(|it| !is_cut_short(it, words, context)));
        parses.sort_by_key(|slots| slots.get("name").map_or(0, str::len));
        let read = |slots: Slots<'a>| Self::new(words, &slots.and(&command.slots), context);
        parses.into_iter().find_map(read).ok_or(Miss::Unsure)
    }

    fn new(words: &'a str, slots: &Slots<'a>, context: &Context<'_>) -> Option<Self> {
        let Context { world, today, .. } = context;
        let is_folder = |name| world.is_known_folder(name) || world.folder(name).is_ok();
        let dated_by = slots.all("dated").max_by_key(|&it| it == "modified");
        let is_extension = |name: &&str| {
            name.strip_prefix(WILDCARD)
                .is_some_and(|it| it.bytes().all(|c| c.is_ascii_alphanumeric()))
        };
        let extension = slots.get("name").filter(is_extension);
        slots.get("folder").is_none_or(is_folder).then(|| Self {
            words,
            name: slots.get("name").filter(|_| extension.is_none()),
            kind: extension.or(slots.get("kind")),
            folder: slots.get("folder"),
            sort: slots.get("sort"),
            period: dates::period(slots, *today),
            dated_by,
            inbox: Some("Downloads")
                .filter(|it| dated_by == Some("arrived") && world.folder(it).is_ok()),
            has_file_word: slots.get("sure").is_some() || words.contains(WILDCARD),
        })
    }

    pub(super) fn name(&self) -> Option<&'a str> {
        self.name
    }

    /// Whether it spells a file's name out, as in "report.pdf".
    pub(super) fn has_extension(&self) -> bool {
        self.words.split('.').skip(1).any(|rest| rest.starts_with(char::is_alphabetic))
    }

    /// Whether it can only be about files, even if there are no such files.
    pub(super) fn is_sure(&self) -> bool {
        let is_filtered = self.name.is_none() && self.kind.is_some() && self.is_specific();
        self.has_file_word || self.folder.is_some() || is_filtered
    }

    pub(super) fn sure(self) -> Result<Self, Miss> {
        if self.is_sure() { Ok(self) } else { Err(Miss::Unsure) }
    }

    /// Whether it says which file, and not just which kind.
    pub(super) fn is_specific(&self) -> bool {
        self.name.or(self.folder).or(self.sort).is_some() || self.period.is_some()
    }

    /// Whether it might as well be a program or a garage door.
    pub(super) fn is_bare(&self) -> bool {
        !self.is_sure() && self.sort.is_none() && self.period.is_none()
    }

    /// Whether it speaks of something that the user has, as no program's name does.
    pub(super) fn is_owned(&self) -> bool {
        ["my ", "내 ", "제 "].iter().any(|word| self.words.to_lowercase().starts_with(word))
    }

    /// Whether a file that was found by the letters of `name` is what the description says.
    pub(super) fn could_be(&self, hit: &Hit, name: &str) -> bool {
        if self.is_bare() && Matcher::new(&GRAMMAR, name).is("program-kind") {
            return false;
        }
        let (own, wanted) = (Words::of(&hit.name), hit.wanted(name));
        hit.quality == Some(Quality::Exact) && own.spell(&wanted)
            || own.cover(&wanted) && (!self.is_bare() || Words::of(hit.stem()).are_one_of(&wanted))
    }

    /// The arguments of `find_files` to try in turn.
    pub(super) fn lookups(&self) -> impl Iterator<Item = Value> {
        let is_more_than_name = self.name.is_some_and(|name| name != self.words);
        let literal = is_more_than_name.then(|| json!({"name": self.words}));
        let is_about_files = self.name.is_some() || self.is_sure();
        literal.into_iter().chain(is_about_files.then(|| self.find_args()))
    }

    /// The same name at any date, since people misremember when.
    pub(super) fn undated(&self) -> Option<Value> {
        self.name.and(self.period).map(|_| Self { period: None, ..*self }.find_args())
    }

    pub(super) fn find_args(&self) -> Value {
        let mut args = self.name.map_or_else(|| self.filters(), |name| self.with("name", name));
        if let Some(sort) = self.sort {
            args["sort"] = sort.into();
        }
        if let Some(dated_by) = self.dated_by
            && (self.period.is_some() || self.sort == Some("newest"))
        {
            args["dated_by"] = dated_by.into();
            // Without a name to go by, only its place tells a received file from the user's own.
            if let (Some(inbox), None) = (self.inbox, self.name.or(self.folder)) {
                args["folder"] = inbox.into();
            }
        }
        args
    }

    /// The filters, after a name or a query.
    pub(super) fn with(&self, argument: &str, text: &str) -> Value {
        // "The budget document" may be a spreadsheet.
        let kind = self.kind.filter(|kind| *kind != "document");
        Self { kind, ..*self }.add_filters(json!({argument: text}))
    }

    fn filters(&self) -> Value {
        self.add_filters(json!({}))
    }

    fn add_filters(&self, mut args: Value) -> Value {
        let filters = [
            ("folder", self.folder.map(String::from)),
            ("kind", self.kind.map(String::from)),
            ("modified_after", self.period.map(|period| period.start.to_string())),
            ("modified_before", self.period.and_then(|period| Some(period.end?.to_string()))),
        ];
        for (name, value) in filters {
            if let Some(value) = value {
                args[name] = value.into();
            }
        }
        args
    }
}

/// Whether `name` lacks the first syllable of `words` because that was taken for "my". It is in
/// 내이력서, but not in 제주 여행, and only the files can tell.
fn is_cut_short(name: &str, words: &str, context: &Context<'_>) -> bool {
    let Some(rest) = words.strip_prefix(['내', '제']).filter(|rest| rest.starts_with(name))
    else {
        return false;
    };
    let is_found = |name: &str| {
        let hits = look_up(&json!({"name": name}), context);
        hits.iter().any(|hit| hit.quality != Some(Quality::Fuzzy))
    };
    is_found(&words[..words.len() - rest.len() + name.len()]) || !is_found(name)
}
