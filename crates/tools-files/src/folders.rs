use std::path::Path;

use jipsa_index::{Blockage, FolderState, Subfolder};
use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Tool, given, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::gaps::Link;
use crate::paths::spell;
use crate::problems::blocked;
use crate::wording::INDENT;
use crate::{Files, problem, wording};

/// Lists the indexed folders, or those in `folder`.
#[derive(Deserialize, JsonSchema)]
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
    /// Of a folder on the list. `offline`: it is missing or unplugged. `reading`: indexing is
    /// unfinished. `embedding`: some files can't be found by meaning yet. `disk_full`, `read_only`,
    /// `failing`: why nothing can be indexed.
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
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum State {
    Offline,
    Unreadable,
    DiskFull,
    ReadOnly,
    Failing,
    Reading,
    Embedding,
    Ready,
}

impl Tool for ListFolders {
    const NAME: &'static str = "list_folders";
    const EFFECT: Effect = Effect::Read;
    type Host = Files;
    type Output = Listing;

    fn run(self, files: &Files, call: &Call) -> Result<Done<Listing>, Problem> {
        let Some(name) = given(&self.folder) else {
            let data = files.folders()?;
            return Ok(Done { text: data.text(call.lang), data });
        };
        let folder = files.scope(name)?;
        let folders = files.index.subfolders(&folder).map_err(problem)?;
        let data = Listing { folders: folders.into_iter().map(Folder::from).collect() };
        let text = if data.folders.is_empty() {
            message!("subfolders_none", name = name).render(call.lang)
        } else {
            data.text(call.lang)
        };
        let note = files.shortfall(Some(&folder))?.map(|it| it.text(call.lang));
        Ok(Done { text: wording::lines([Some(text), note]), data })
    }
}

impl Files {
    pub fn folders(&self) -> Result<Listing, Problem> {
        let folders = self.index.folders().map_err(problem)?;
        let describe = |folder: jipsa_index::Folder| {
            let linked_folders = match folder.left_out {
                0 => Vec::new(),
                _ => self.linked_folders(&self.index.gaps(&folder.path).map_err(problem)?.left_out),
            };
            Ok(Folder {
                path: spell(&folder.path),
                count: folder.files,
                state: Some(folder.state.into()),
                name_only: Some(folder.skipped + folder.without_reader).filter(|&it| it > 0),
                left_out: Some(folder.left_out).filter(|&it| it > 0),
                linked_folders,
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
    pub fn text(&self, lang: Lang) -> String {
        if self.folders.is_empty() {
            return message!("folders_none").render(lang);
        }
        let blockage = self.folders.iter().find_map(|folder| folder.state?.blockage());
        let why = blockage.map(|it| blocked(it).report(lang).message);
        wording::lines(self.folders.iter().flat_map(|folder| folder.lines(lang)).chain(why))
    }
}

impl Folder {
    fn lines(&self, lang: Lang) -> impl Iterator<Item = String> {
        let Self { path, count, state, name_only, left_out, linked_folders } = self;
        let state = match state {
            Some(State::Offline) => message!("folder_offline", count = count),
            Some(State::Unreadable) => message!("folder_unreadable", count = count),
            Some(State::DiskFull | State::ReadOnly | State::Failing) => {
                message!("folder_blocked", count = count)
            }
            Some(State::Reading) => message!("folder_reading", count = count),
            Some(State::Embedding) => message!("folder_embedding", count = count),
            Some(State::Ready) | None => message!("folder_ready", count = count),
        };
        let counts = [
            name_only.map(|count| message!("index_skipped", count = count)),
            left_out.map(|count| message!("index_left_out", count = count)),
        ];
        let counts = counts.into_iter().flatten().map(move |it| it.render(lang));
        let details = counts.chain(linked_folders.iter().map(move |link| link.text(lang)));
        let head = format!("{path}  {}", state.render(lang));
        [head].into_iter().chain(details.map(|line| format!("{INDENT}{line}")))
    }
}

impl State {
    pub(crate) fn blockage(self) -> Option<Blockage> {
        match self {
            Self::DiskFull => Some(Blockage::Full),
            Self::ReadOnly => Some(Blockage::ReadOnly),
            Self::Failing => Some(Blockage::Failing),
            Self::Offline | Self::Unreadable | Self::Reading | Self::Embedding | Self::Ready => {
                None
            }
        }
    }
}

impl From<FolderState> for State {
    fn from(state: FolderState) -> Self {
        match state {
            FolderState::Offline => Self::Offline,
            FolderState::Unreadable => Self::Unreadable,
            FolderState::Blocked(Blockage::Full) => Self::DiskFull,
            FolderState::Blocked(Blockage::ReadOnly) => Self::ReadOnly,
            FolderState::Blocked(Blockage::Failing) => Self::Failing,
            FolderState::Reading => Self::Reading,
            FolderState::Embedding => Self::Embedding,
            FolderState::Ready => Self::Ready,
        }
    }
}

impl From<Subfolder> for Folder {
    fn from(folder: Subfolder) -> Self {
        Self { path: spell(folder.path), count: folder.files, ..Self::default() }
    }
}
