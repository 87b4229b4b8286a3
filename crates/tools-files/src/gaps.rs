//! The files that can't be found by their words, each with its reason.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jipsa_index::{Coverage, Exclusion, LeftOut};
use jipsa_messages::{Cure, Lang, Message, Problem, message, problem};
use jipsa_platform::paths::canonical;
use jipsa_toolbox::{Part, handle};
use schemars::JsonSchema;
use serde::Serialize;

use crate::paths::spell;
use crate::wording::INDENT;
use crate::{Files, no_text, problem};

/// How many paths a group lists, and how many of them or of the skipped files a text names.
const LISTED: usize = 200;
const NAMED: usize = 20;
const EXAMPLES: usize = 5;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Gaps {
    /// Files that gave no text. They are still found by name.
    skipped: Vec<Skipped>,
    /// Files of a kind whose text can't be read. They are found by name too.
    without_reader: Group,
    /// What isn't found at all, by reason. A folder counts as one.
    left_out: Vec<Excluded>,
    /// The links among those that lead to a folder which isn't indexed.
    pub(crate) linked_folders: Vec<Link>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Skipped {
    #[schemars(transform = handle)]
    path: String,
    /// `encrypted`, `no_text`, `too_large` or `unreadable`.
    reason: &'static str,
    message: String,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
struct Group {
    count: usize,
    /// The first of them, where they are named.
    paths: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Excluded {
    /// `link`, `unreachable`, `removed`, `secret`, `ignored`, `hidden` or `clutter`.
    reason: &'static str,
    message: String,
    #[serde(flatten)]
    group: Group,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Link {
    path: String,
    target: String,
}

impl Files {
    pub fn gaps(&self, folder: &Path, lang: Lang) -> Result<Gaps, Problem> {
        Ok(self.describe_gaps(self.index.gaps(folder).map_err(problem)?, lang))
    }

    pub(crate) fn describe_gaps(&self, gaps: jipsa_index::Gaps, lang: Lang) -> Gaps {
        let linked_folders = self.linked_folders(&gaps.left_out);
        let mut by_reason = BTreeMap::<_, Vec<_>>::new();
        for LeftOut { path, reason } in gaps.left_out {
            by_reason.entry(reason).or_default().push(path);
        }
        let excluded = |(reason, paths): (_, Vec<_>)| {
            let (reason, message) = words(reason);
            Excluded { reason, message: message.render(lang), group: Group::new(&paths) }
        };
        let skipped = |jipsa_index::Skipped { path, reason }| {
            let path = spell(path);
            let message = no_text(&path, &reason).report(lang).message;
            Skipped { path, reason: reason.code(), message }
        };
        Gaps {
            skipped: gaps.skipped.into_iter().map(skipped).collect(),
            without_reader: Group::new(&gaps.without_reader),
            left_out: by_reason.into_iter().map(excluded).collect(),
            linked_folders,
        }
    }

    pub(crate) fn linked_folders(&self, left_out: &[LeftOut]) -> Vec<Link> {
        let links = left_out.iter().filter(|it| it.reason == Exclusion::Link);
        let link = |LeftOut { path, .. }: &LeftOut| {
            let target = canonical(path).ok().filter(|target| target.is_dir())?;
            let is_missing = self.coverage(Some(&target)) != Ok(Coverage::Whole);
            is_missing.then(|| Link { path: spell(path), target: spell(target) })
        };
        links.filter_map(link).collect()
    }
}

impl Gaps {
    /// Keeps only the counts, where the paths would be many or are private. For a model.
    pub(crate) fn drop_paths(&mut self) {
        self.without_reader.paths.clear();
        self.left_out.iter_mut().for_each(|it| it.group.paths.clear());
    }

    pub(crate) fn lines(&self, lang: Lang) -> Vec<String> {
        let mut name_only: Vec<_> =
            self.skipped.iter().take(NAMED).map(|it| it.message.clone()).collect();
        if let count @ 1.. = self.skipped.len().saturating_sub(NAMED) {
            name_only.push(message!("files_more", count = count).render(lang));
        }
        if self.without_reader.count > 0 {
            name_only.push(self.without_reader.line(&message!("gap_no_reader").render(lang)));
        }
        let left_out = self.left_out.iter().map(|it| it.group.line(&it.message)).collect();

        let section = |heading: Message, lines: Vec<String>| {
            let heading = (!lines.is_empty()).then(|| heading.render(lang));
            heading.into_iter().chain(lines.into_iter().map(|line| format!("{INDENT}{line}")))
        };
        let unread = self.skipped.len() + self.without_reader.count;
        let missing: usize = self.left_out.iter().map(|it| it.group.count).sum();
        section(message!("index_skipped", count = unread), name_only)
            .chain(section(message!("index_left_out", count = missing), left_out))
            .collect()
    }
}

impl Group {
    fn new(paths: &[PathBuf]) -> Self {
        Self { count: paths.len(), paths: paths.iter().take(LISTED).map(spell).collect() }
    }

    /// `Reason: 7 (a.png, b.zip, …)`
    fn line(&self, reason: &str) -> String {
        let names = self.paths.iter().filter_map(|path| Path::new(path).file_name()?.to_str());
        let names: Vec<_> = names.take(EXAMPLES).collect();
        let examples = match names.len() {
            0 => String::new(),
            all if all == self.count => format!(" ({})", names.join(", ")),
            _ => format!(" ({}, …)", names.join(", ")),
        };
        format!("{reason}: {}{examples}", self.count)
    }
}

impl Link {
    pub(crate) fn notice(&self, lang: Lang) -> Part {
        let link = problem!("gap_linked_folder", path = self.path, target = self.target);
        Part::notice(&link.with_cure(Cure::AddFolder { path: Some(self.target.clone()) }), lang)
    }
}

fn words(reason: Exclusion) -> (&'static str, Message) {
    match reason {
        Exclusion::Link => ("link", message!("gap_link")),
        Exclusion::Unreachable => ("unreachable", message!("gap_unreachable")),
        Exclusion::Removed => ("removed", message!("gap_removed")),
        Exclusion::Secret => ("secret", message!("gap_secret")),
        Exclusion::Ignored => ("ignored", message!("gap_ignored")),
        Exclusion::Hidden => ("hidden", message!("gap_hidden")),
        Exclusion::Clutter => ("clutter", message!("gap_clutter")),
    }
}
