use std::path::Path;

use jipsa_index::Subfolder;
use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Intent, Part, Tool, given, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::gaps::Link;
use crate::paths::spell;
use crate::problems::blocked;
use crate::shortfall::Shortfall;
use crate::state::{State, hindrance};
use crate::wording::INDENT;
use crate::{Files, problem, wording};

/// Lists the indexed folders, or those in `folder`.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListFolders {
    /// A path, or a name such as "Documents".
    #[schemars(length(max = 4096))]
    folder: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Listing {
    folders: Vec<Folder>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
struct Folder {
    #[schemars(transform = handle)]
    path: String,
    /// The indexed files in it, at any depth.
    count: usize,
    /// Of a folder on the list. `offline`: it is missing or unplugged. `unreadable`: it may not be
    /// looked into. `disk_full`, `read_only`, `failing`: why nothing can be indexed. `reading`: not
    /// all files are found by their words yet. `embedding`: they are, but not all by meaning.
    /// `deepening`: all are found by meaning, though long ones only by their opening. `resting`:
    /// the rest waits until the computer is plugged in. `model_failed`: it waits for the model.
    /// `recognizing`: only scans and pictures are left to read. `ready`: all is done.
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<State>,
    /// How many of its files are found by name only.
    #[serde(skip_serializing_if = "Option::is_none")]
    name_only: Option<usize>,
    /// How many files and folders in it are not indexed.
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<usize>,
    /// The links among those that lead to a folder which isn't indexed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    linked_folders: Vec<Link>,
    /// What keeps files out of the index, or keeps them from being found by meaning.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

impl Tool for ListFolders {
    const NAME: &'static str = "list_folders";
    const EFFECTS: &[Effect] = &[Effect::Read];
    const INTENTS: &[Intent<Files>] =
        &[("list_folders", |_, _, _| Ok(vec![Self { folder: None }.into()]))];
    type Host = Files;
    type Output = Listing;

    fn run(self, files: &Files, call: &Call) -> Result<Done<Listing>, Problem> {
        let Some(name) = given(&self.folder) else {
            let data = files.folders(call.lang)?;
            let parts = data.parts(call.lang);
            return Ok(Done::new(data, parts));
        };
        let folder = files.scope(name)?;
        let folders = files.index.subfolders(&folder).map_err(problem)?;
        let data = Listing { folders: folders.into_iter().map(Folder::from).collect() };
        let parts = if data.folders.is_empty() {
            vec![message!("subfolders_none", name = name).render(call.lang).into()]
        } else {
            data.parts(call.lang)
        };
        let note = files.shortfall(Some(&folder))?.map(|it| it.notice(call.lang));
        Ok(Done::new(data, parts.into_iter().chain(note)))
    }
}

impl Files {
    pub fn folders(&self, lang: Lang) -> Result<Listing, Problem> {
        let folders = self.index.folders().map_err(problem)?;
        let failure = self.index.model_failure();
        let describe = |folder: jipsa_index::Folder| {
            let state = State::of(&folder, failure.is_some());
            let cause = failure.as_ref().filter(|_| state == State::ModelFailed);
            let notes = hindrance(&folder).into_iter().chain(cause.map(|it| wording::setback(it)));
            let linked_folders = match folder.left_out {
                0 => Vec::new(),
                _ => self.linked_folders(&self.index.gaps(&folder.path).map_err(problem)?.left_out),
            };
            Ok(Folder {
                path: spell(&folder.path),
                count: folder.files,
                state: Some(state),
                name_only: Some(folder.skipped + folder.without_reader).filter(|&it| it > 0),
                left_out: Some(folder.left_out).filter(|&it| it > 0),
                linked_folders,
                note: notes.map(|it| it.render(lang)).reduce(|all, note| all + " " + &note),
            })
        };
        Ok(Listing { folders: folders.into_iter().map(describe).collect::<Result<_, Problem>>()? })
    }

    /// Takes a folder off the list and its files out of the index. Returns its path as text.
    pub fn remove_folder(&self, folder: &Path) -> Result<String, Problem> {
        self.index.remove_folder(folder).map_err(problem)?;
        Ok(spell(folder))
    }
}

impl Listing {
    pub fn parts(&self, lang: Lang) -> Vec<Part> {
        if self.folders.is_empty() {
            return vec![Shortfall::NoFolders.notice(lang)];
        }
        let list = wording::lines(self.folders.iter().flat_map(|folder| folder.lines(lang)));
        let links = self.folders.iter().flat_map(|it| &it.linked_folders).map(|it| it.notice(lang));
        let blockage = self.folders.iter().find_map(|folder| folder.state?.blockage());
        let why = blockage.map(|it| Part::notice(&blocked(it), lang));
        [list.into()].into_iter().chain(links).chain(why).collect()
    }
}

impl Folder {
    fn lines(&self, lang: Lang) -> impl Iterator<Item = String> {
        let Self { path, count, state, name_only, left_out, note, .. } = self;
        let state = state.unwrap_or(State::Ready).message(*count);
        let counts = [
            name_only.map(|count| message!("index_skipped", count = count)),
            left_out.map(|count| message!("index_left_out", count = count)),
        ];
        let counts = counts.into_iter().flatten().map(move |it| it.render(lang));
        let details = note.clone().into_iter().chain(counts);
        let head = format!("{path}  {}", state.render(lang));
        [head].into_iter().chain(details.map(|line| format!("{INDENT}{line}")))
    }
}

impl From<Subfolder> for Folder {
    fn from(folder: Subfolder) -> Self {
        Self { path: spell(folder.path), count: folder.files, ..Self::default() }
    }
}
