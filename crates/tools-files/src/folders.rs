use std::path::Path;

use jipsa_index::{FolderState, Subfolder};
use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Tool, given, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::spell;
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

#[derive(Debug, Serialize, JsonSchema)]
struct Folder {
    #[schemars(transform = handle)]
    path: String,
    /// The indexed files in it, at any depth.
    count: usize,
    /// Of a folder on the list. `offline`: it is missing or unplugged. `reading`: some files are
    /// known by name alone. `embedding`: some can't be found by meaning yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<State>,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum State {
    Offline,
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
        let folders = files.index.subfolders(&files.scope(name)?).map_err(problem)?;
        let data = Listing { folders: folders.into_iter().map(Folder::from).collect() };
        if data.folders.is_empty() {
            return call.done(data, &message!("subfolders_none", name = name));
        }
        Ok(Done { text: data.text(call.lang), data })
    }
}

impl Files {
    pub fn folders(&self) -> Result<Listing, Problem> {
        let folders = self.index.folders().map_err(problem)?;
        Ok(Listing { folders: folders.into_iter().map(Folder::from).collect() })
    }

    /// Takes a folder off the list and its files out of the index. Returns its path as text.
    pub fn remove_folder(&self, folder: &Path) -> Result<String, Problem> {
        self.index.remove_folder(folder).map_err(problem)?;
        Ok(spell(folder))
    }
}

impl Listing {
    pub fn text(&self, lang: Lang) -> String {
        let line = |Folder { path, count, state }: &Folder| {
            let message = match state {
                Some(State::Offline) => message!("folder_offline", count = count),
                Some(State::Reading) => message!("folder_reading", count = count),
                Some(State::Embedding) => message!("folder_embedding", count = count),
                Some(State::Ready) | None => message!("folder_ready", count = count),
            };
            format!("{path}  {}", message.render(lang))
        };
        if self.folders.is_empty() {
            return message!("folders_none").render(lang);
        }
        wording::lines(self.folders.iter().map(line))
    }
}

impl From<FolderState> for State {
    fn from(state: FolderState) -> Self {
        match state {
            FolderState::Offline => Self::Offline,
            FolderState::Reading => Self::Reading,
            FolderState::Embedding => Self::Embedding,
            FolderState::Ready => Self::Ready,
        }
    }
}

impl From<jipsa_index::Folder> for Folder {
    fn from(folder: jipsa_index::Folder) -> Self {
        Self { path: spell(folder.path), count: folder.files, state: Some(folder.state.into()) }
    }
}

impl From<Subfolder> for Folder {
    fn from(folder: Subfolder) -> Self {
        Self { path: spell(folder.path), count: folder.files, state: None }
    }
}
