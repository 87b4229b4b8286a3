use std::path::PathBuf;
use std::time::Duration;

use jipsa_index::{Cancel, Coverage, Depth, Error, Progress, Report};
use jipsa_messages::{Lang, Message, Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Tool, given, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::spell;
use crate::wording::{self, INDENT};
use crate::{Files, Stage, no_text, problem};

/// Clients give up on a call after a minute. What is left then is the watcher's to do.
const PATIENCE: Duration = Duration::from_secs(45);
/// How many skipped files a result's text names.
const NAMED: usize = 20;

/// Makes a folder searchable, or updates the index.
///
/// It returns within a minute. In a large folder `note` then says that work is left, which goes on
/// for as long as Jipsa runs.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct IndexFiles {
    /// A path, or a name such as "Downloads". Without one, all indexed folders are updated.
    #[schemars(length(max = 4096))]
    folder: Option<String>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Indexed {
    /// Files that were new, changed or moved.
    indexed: usize,
    unchanged: usize,
    /// Files that gave no text. They are still found by name.
    skipped: Vec<Skipped>,
    /// Files that are gone.
    removed: usize,
    /// Passages that were run through the embedding model.
    embedded: usize,
    /// The tokens in those passages.
    tokens: usize,
    /// What is left undone, and the remedy.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Skipped {
    #[schemars(transform = handle)]
    path: String,
    /// `encrypted`, `no_text`, `too_large` or `unreadable`.
    reason: &'static str,
    message: String,
}

impl Tool for IndexFiles {
    const NAME: &'static str = "index_files";
    const EFFECT: Effect = Effect::Action;
    type Host = Files;
    type Output = Indexed;

    fn caution(&self, files: &Files) -> Option<Message> {
        let folder = self.folder(files).ok()??;
        let is_known = files.coverage(Some(&folder)) == Ok(Coverage::Whole);
        (!is_known && folder.is_dir()).then(|| message!("why_new_folder", path = spell(folder)))
    }

    fn run(self, files: &Files, call: &Call) -> Result<Done<Indexed>, Problem> {
        let folder = self.folder(files)?;
        if let Some(folder) = &folder
            && (files.coverage(Some(folder))? != Coverage::Whole || !folder.is_dir())
        {
            files.index.add_folder(folder, Depth::Full).map_err(problem)?;
        }
        let data = match update_in_time(files, folder, call) {
            (report, Ok(())) => files.indexed(report, call.lang)?,
            (report, Err(Error::Cancelled)) if !call.cancel.is_cancelled() => {
                let note = Some(message!("index_unfinished").render(call.lang));
                Indexed { note, ..files.indexed(report, call.lang)? }
            }
            (_, Err(error)) => return Err(problem(error)),
        };
        Ok(Done { text: data.text(call.lang), data })
    }
}

impl IndexFiles {
    fn folder(&self, files: &Files) -> Result<Option<PathBuf>, Problem> {
        given(&self.folder).map(|name| files.folder(name)).transpose()
    }
}

/// Words and vectors are two updates, so that there is a report if only the vectors run late.
fn update_in_time(
    files: &Files,
    folder: Option<PathBuf>,
    call: &Call,
) -> (Report, Result<(), Error>) {
    let (cancel, mut read) = (Cancel::after(PATIENCE), 0);
    let mut update = |depth| {
        files.index.update(folder.as_deref(), depth, &cancel, |progress| {
            call.report(Stage::from(&progress).text(call.lang));
            if let Progress::Reading { done, .. } = progress {
                read = done;
            }
            if call.cancel.is_cancelled() {
                cancel.cancel();
            }
        })
    };
    match update(Depth::Words) {
        Ok(words) => match update(Depth::Full) {
            Ok(Report { embedded, tokens, lacking, .. }) => {
                (Report { embedded, tokens, lacking, ..words }, Ok(()))
            }
            Err(error) => (words, Err(error)),
        },
        Err(error) => (Report { indexed: read, ..Report::default() }, Err(error)),
    }
}

impl Files {
    /// Puts these folders on the list and indexes them, or all on the list if there are none.
    pub fn index(
        &self,
        folders: &[PathBuf],
        depth: Depth,
        cancel: &Cancel,
        progress: impl FnMut(Progress),
        lang: Lang,
    ) -> Result<Indexed, Problem> {
        for folder in folders {
            self.index.add_folder(folder, depth).map_err(problem)?;
        }
        let report = self.index.update(folders.iter().map(AsRef::as_ref), depth, cancel, progress);
        self.indexed(report.map_err(problem)?, lang)
    }

    fn indexed(&self, report: Report, lang: Lang) -> Result<Indexed, Problem> {
        let Report { indexed, unchanged, skipped, removed, embedded, tokens, offline, lacking } =
            report;
        let skipped = skipped.into_iter().map(|it| Skipped::new(it, lang)).collect();
        let offline = offline.iter().map(|path| message!("index_offline", path = spell(path)));
        let notes = offline.chain(lacking.as_ref().map(wording::lack)).map(|it| it.render(lang));
        let note = self.note_if_empty(lang)?.or(notes.reduce(|all, note| all + "\n" + &note));
        Ok(Indexed { indexed, unchanged, skipped, removed, embedded, tokens, note })
    }
}

impl Skipped {
    pub(crate) fn new(
        jipsa_index::Skipped { path, reason }: jipsa_index::Skipped,
        lang: Lang,
    ) -> Self {
        let path = spell(path);
        let message = no_text(&path, &reason).report(lang).message;
        Self { path, reason: reason.code(), message }
    }
}

impl Indexed {
    pub fn text(&self, lang: Lang) -> String {
        let Self { indexed, unchanged, removed, .. } = self;
        let done =
            message!("index_done", indexed = indexed, unchanged = unchanged, removed = removed);
        let mut lines = vec![done.render(lang)];
        if !self.skipped.is_empty() {
            lines.push(message!("index_skipped", count = self.skipped.len()).render(lang));
        }
        lines.extend(self.skipped.iter().take(NAMED).map(|it| format!("{INDENT}{}", it.message)));
        if let count @ 1.. = self.skipped.len().saturating_sub(NAMED) {
            lines.push(format!("{INDENT}{}", message!("files_more", count = count).render(lang)));
        }
        wording::lines(lines.into_iter().chain(self.note.clone()))
    }
}
