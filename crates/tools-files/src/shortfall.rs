//! What an answer may lack, which "nothing found" would hide.

use std::path::Path;

use jipsa_index::{Blockage, Coverage};
use jipsa_messages::{Lang, Message, Problem, message};

use crate::problems::blocked;
use crate::state::hindrance;
use crate::wording::lines;
use crate::{Files, problem};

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
    pub(crate) fn text(self, lang: Lang) -> String {
        match self {
            Self::NoFolders => message!("folders_none").render(lang),
            Self::Blocked(blockage) => blocked(blockage).report(lang).message,
            Self::Unfinished => message!("lack_crawl").render(lang),
        }
    }

    /// Whether there may be files in the indexed folders that an answer knows nothing of.
    pub(crate) fn leaves_files_out(self) -> bool {
        self != Self::NoFolders
    }
}

/// What to say of an answer without files: one line, and then any guesses.
pub(crate) fn nothing(is_incomplete: bool, guesses: Vec<String>, lang: Lang) -> String {
    let none = if is_incomplete { message!("files_none_yet") } else { message!("files_none") };
    let heading = (!guesses.is_empty()).then(|| message!("files_near").render(lang));
    lines([none.render(lang)].into_iter().chain(heading).chain(guesses))
}
