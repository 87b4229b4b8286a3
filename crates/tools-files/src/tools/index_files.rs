use std::path::PathBuf;
use std::time::Duration;

use jipsa_index::{Cancel, Coverage, Depth, Error, FolderState, Progress, Report};
use jipsa_messages::{Cure, Lang, Message, Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Intent, Miss, Part, Tool, given};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::spell;
use crate::shortfall::Shortfall;
use crate::state::hindrance;
use crate::{Files, Gaps, Stage, problem, wording};

/// Clients give up on a call after a minute. What is left then is the watcher's to do.
const PATIENCE: Duration = Duration::from_secs(45);

/// Makes a folder searchable, or updates the index.
///
/// It returns within a minute. In a large folder `note` then says that work is left, which goes on
/// for as long as Jipsa runs.
#[derive(Deserialize, Serialize, JsonSchema)]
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
    /// Files that can be found by their words, whenever they were read.
    with_text: usize,
    #[serde(flatten)]
    gaps: Gaps,
    /// Files that are gone.
    removed: usize,
    /// Passages that were run through the embedding model.
    embedded: usize,
    /// The tokens in those passages.
    tokens: usize,
    /// Pages of scans and pictures that were read by OCR.
    recognized: usize,
    /// What is left undone, and the remedy.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "wording::as_text")]
    #[schemars(with = "Option<String>")]
    note: Vec<Part>,
    #[serde(skip)]
    is_all_done: bool,
}

impl Tool for IndexFiles {
    const NAME: &'static str = "index_files";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const INTENTS: &[Intent<Files>] = &[("index_files", |slots, files, _| {
        let folder = slots.get("folder");
        folder.map(|name| files.desk.find_folder(name)).transpose().map_err(Miss::Absent)?;
        Ok(vec![Self { folder: folder.map(String::from) }.into()])
    })];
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
            files.add_folders(&[folder], Depth::Full)?;
        }
        let mut data = match update_in_time(files, folder, call) {
            (report, Ok(())) => files.indexed(report, call.lang)?,
            (report, Err(Error::Cancelled)) if !call.cancel.is_cancelled() => {
                let note = wording::notices(
                    [message!("index_unfinished").with_cure(Cure::Index)],
                    call.lang,
                );
                Indexed { note, ..files.indexed(report, call.lang)? }
            }
            (_, Err(error)) => return Err(problem(error)),
        };
        data.gaps.drop_paths();
        let parts = data.parts(call.lang);
        Ok(Done::new(data, parts))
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
            Ok(full) => {
                // Scans that were skipped at first have been indexed since.
                let scans = words.gaps.skipped.len().saturating_sub(full.gaps.skipped.len());
                let Report { indexed, unchanged, removed, .. } = words;
                (Report { indexed: indexed + scans, unchanged, removed, ..full }, Ok(()))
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
        self.add_folders(folders, depth)?;
        let report = self.index.update(folders.iter().map(AsRef::as_ref), depth, cancel, progress);
        self.indexed(report.map_err(problem)?, lang)
    }

    fn indexed(&self, report: Report, lang: Lang) -> Result<Indexed, Problem> {
        let Report { indexed, unchanged, with_text, removed, embedded, tokens, recognized, .. } =
            report;
        let gaps = self.describe_gaps(report.gaps, lang);
        let folders = self.index.folders().map_err(problem)?;
        let is_unreadable = |path: &PathBuf| {
            folders.iter().any(|it| it.path == *path && it.state == FolderState::Unreadable)
        };
        let offline = report.offline.iter().filter(|path| !is_unreadable(path));
        let offline = offline.map(|path| message!("index_offline", path = spell(path)));
        let notes = offline.chain(folders.iter().filter_map(hindrance));
        let notes = notes.chain(report.lacking.as_ref().map(wording::lack));
        let notes = notes.chain(report.ocr_lacking.map(|it| message!("lack_ocr", cause = it)));
        let is_all_done =
            folders.iter().all(|it| it.state == FolderState::Ready && it.depth == Depth::Full);
        let note = if self.coverage(None)? == Coverage::None {
            vec![Shortfall::NoFolders.notice(lang)]
        } else {
            wording::notices(notes, lang)
        };
        Ok(Indexed {
            indexed,
            unchanged,
            with_text,
            gaps,
            removed,
            embedded,
            tokens,
            recognized,
            note,
            is_all_done,
        })
    }
}

impl Indexed {
    pub fn parts(&self, lang: Lang) -> Vec<Part> {
        let Self { indexed, unchanged, removed, .. } = self;
        let done =
            message!("index_done", indexed = indexed, unchanged = unchanged, removed = removed);
        let gaps = self.gaps.lines(lang);
        let read = (!gaps.is_empty()).then(|| message!("index_with_text", count = self.with_text));
        let counts = [done].into_iter().chain(read).map(|it| it.render(lang));
        let links = self.gaps.linked_folders.iter().map(|link| link.notice(lang));
        let all_done = (self.is_all_done && self.note.is_empty())
            .then(|| message!("index_all_done").render(lang).into());
        let summary = Part::from(wording::lines(counts.chain(gaps)));
        [summary].into_iter().chain(links).chain(self.note.clone()).chain(all_done).collect()
    }
}
