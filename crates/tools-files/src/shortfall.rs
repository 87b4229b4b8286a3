//! What an answer may lack, which "nothing found" would hide.

use std::path::Path;

use jipsa_index::{Blockage, Coverage};
use jipsa_messages::{Cure, Lang, Message, Problem, message, problem};
use jipsa_toolbox::{FileCard, Part, View};

use crate::problems::blocked;
use crate::state::hindrance;
use crate::{Files, problem, wording};

/// Why the index may not know of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shortfall {
    NoFolders,
    Blocked(Blockage),
    Unfinished,
}

impl Files {
    /// The shortfall in `folder`, or anywhere.
    pub(crate) fn shortfall(&self, folder: Option<&Path>) -> Result<Option<Shortfall>, Problem> {
        Ok(if self.coverage(None)? == Coverage::None {
            Some(Shortfall::NoFolders)
        } else if let Some(blockage) = self.index.blockage() {
            Some(Shortfall::Blocked(blockage))
        } else {
            self.index.is_unfinished(folder).map_err(problem)?.then_some(Shortfall::Unfinished)
        })
    }

    /// Why a search in `folder`, or anywhere, may have found nothing. It takes a look at every file.
    pub(crate) fn hindrance(&self, folder: Option<&Path>) -> Result<Option<Message>, Problem> {
        let folders = self.index.folders().map_err(problem)?;
        let matters =
            |root: &Path| folder.is_none_or(|it| it.starts_with(root) || root.starts_with(it));
        Ok(folders.iter().filter(|it| matters(&it.path)).find_map(hindrance))
    }
}

impl Shortfall {
    pub(crate) fn notice(self, lang: Lang) -> Part {
        let problem = match self {
            Self::NoFolders => problem!("folders_none").with_cure(Cure::AddFolder { path: None }),
            Self::Blocked(blockage) => blocked(blockage),
            Self::Unfinished => problem!("lack_crawl").with_cure(Cure::Index),
        };
        Part::notice(&problem, lang)
    }

    /// Whether there may be files in the indexed folders that an answer knows nothing of.
    pub(crate) fn leaves_files_out(self) -> bool {
        self != Self::NoFolders
    }
}

/// What to say of an answer without files: one line, and then any guesses.
pub(crate) fn nothing(is_incomplete: bool, guesses: Vec<FileCard>, lang: Lang) -> Vec<Part> {
    let none = if is_incomplete { message!("files_none_yet") } else { message!("files_none") };
    let mut parts = vec![Part::new(none.render(lang), View::Files { files: Vec::new(), more: 0 })];
    if !guesses.is_empty() {
        let entries = guesses.iter().map(|file| wording::guess(file, lang));
        let text = wording::lines([message!("files_near").render(lang)].into_iter().chain(entries));
        parts.push(Part::new(text, View::Guesses { files: guesses }));
    }
    parts
}
