use std::fs;
use std::path::{Path, PathBuf};

use jipsa_locales::{WordFile, Words, words};
use jipsa_messages::{Problem, problem};
use jipsa_platform::desktop::KnownFolder;
use jipsa_platform::files::is_shown;

use crate::{Host, fold};

pub(crate) static DESKTOP: WordFile = words!("desktop.txt");
static AFTER_A_FOLDER: Words = DESKTOP.list("after a folder");
/// How far below each known folder a name is looked for, and in how many folders at most.
const DEPTH: usize = 3;
const MOST_FOLDERS: usize = 2_000;

impl Host {
    /// Whether this is what people call Downloads, Desktop or another of the system's folders.
    pub fn is_known_folder(name: &str) -> bool {
        known(name).is_some()
    }

    /// Where the system's folder of that name is, if this computer has it.
    pub fn known_folder(&self, name: &str) -> Option<PathBuf> {
        self.desktop.folder(known(name)?)
    }

    /// The folder that a name or a path stands for.
    pub fn folder(&self, name: &str) -> Result<PathBuf, Problem> {
        let name = name.trim();
        let not_found = || problem!(NotFound: "folder_not_found", name = name);
        if let Some(known) = known(name) {
            return self.desktop.folder(known).ok_or_else(not_found);
        }
        let home = self.desktop.folder(KnownFolder::Home).ok_or_else(not_found)?;
        if name == "~" || name.contains(std::path::is_separator) {
            let path = Path::new(name);
            let path = home.join(path.strip_prefix("~").unwrap_or(path));
            // Opening a file would run whatever handles it.
            return if path.is_dir() { Ok(path) } else { Err(not_found()) };
        }
        match self.folders_named(bare(name)).as_slice() {
            [] if DESKTOP.key_of(&fold(bare(name))) == Some("screenshots") => {
                self.screenshots_folder().filter(|folder| folder.is_dir()).ok_or_else(not_found)
            }
            [] => Err(not_found()),
            [only] => Ok(only.clone()),
            several => {
                let paths: Vec<_> = several.iter().map(|path| path.display().to_string()).collect();
                Err(problem!("several_folders", name = name, paths = paths.join("\n")))
            }
        }
    }

    /// The shallowest folders of that name below the known ones, or else those known elsewhere.
    fn folders_named(&self, name: &str) -> Vec<PathBuf> {
        let wanted = fold(name);
        let mut level: Vec<_> =
            KnownFolder::ALL.iter().filter_map(|it| self.desktop.folder(*it)).collect();
        for _ in 0..DEPTH {
            level = level.iter().flat_map(|folder| subfolders(folder)).take(MOST_FOLDERS).collect();
            let is_wanted = |path: &&PathBuf| {
                let own = path.file_name().unwrap_or_default().to_string_lossy();
                own == name || !wanted.is_empty() && fold(&own) == wanted
            };
            let mut found: Vec<_> = level.iter().filter(is_wanted).cloned().collect();
            found.sort();
            found.dedup();
            if !found.is_empty() {
                return found;
            }
        }
        (self.more_folders)(name)
    }
}

fn known(name: &str) -> Option<KnownFolder> {
    let name = (!name.contains(std::path::is_separator)).then(|| fold(bare(name)))?;
    let key = DESKTOP.key_of(&name)?;
    KnownFolder::ALL.into_iter().find(|known| known.key() == key)
}

/// "Downloads folder" is Downloads.
fn bare(name: &str) -> &str {
    AFTER_A_FOLDER.strip_end(name).map(str::trim).filter(|bare| !bare.is_empty()).unwrap_or(name)
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(is_shown)
        .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_file()))
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
}
