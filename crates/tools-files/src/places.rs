//! From what someone calls a folder to the folder.

use std::path::{self, Path, PathBuf};

use jipsa_index::Coverage;
use jipsa_messages::{Cure, Problem, problem};
use jipsa_platform::paths::host;

use crate::paths::spell;
use crate::{Files, problem};

impl Files {
    /// The folder that a name or a path stands for, indexed or not.
    pub fn folder(&self, name: &str) -> Result<PathBuf, Problem> {
        let name = name.trim();
        if is_path(name) {
            return self.locate(name);
        }
        if let Some(folder) = self.desk.known_folder(name) {
            return Ok(folder);
        }
        let nearby = || Some(self.whereabouts.locate(name)).filter(|path| path.is_dir());
        self.indexed_folder(name)?.or_else(nearby).map_or_else(|| self.desk.find_folder(name), Ok)
    }

    /// The folder that an argument on a command line stands for: a path first, then a name.
    pub fn typed_folder(&self, typed: &Path) -> Result<PathBuf, Problem> {
        match self.whereabouts.locate(typed) {
            path if path.exists() => Ok(path),
            _ => self.folder(&spell(typed)),
        }
    }

    /// Whether `text` is spelled as a path, and leads to a file.
    pub(crate) fn is_file(&self, text: &str) -> bool {
        is_path(text) && self.whereabouts.locate(text).is_file()
    }

    /// The path that a tool was given, which may be a stranger's text. It leads to no computer
    /// but those that the user has chosen.
    pub(crate) fn locate(&self, path: &str) -> Result<PathBuf, Problem> {
        if let Some(named) = host(path.as_ref()) {
            let indexed = self.index.folders().map_err(problem)?.into_iter().map(|it| it.path);
            let mut chosen = indexed.chain([self.whereabouts.cwd.clone()]);
            if !chosen.any(|folder| host(&folder).as_ref() == Some(&named)) {
                return Err(problem!(Refused: "not_indexed", path = path)
                    .with_cure(Cure::AddFolder { path: None }));
            }
        }
        Ok(self.whereabouts.locate(path))
    }

    /// The folder to look in, which must have something indexed.
    pub(crate) fn scope(&self, name: &str) -> Result<PathBuf, Problem> {
        let folder = self.folder(name)?;
        if self.coverage(Some(&folder))? != Coverage::None {
            return Ok(folder);
        }
        // "Documents" may be the one on the external drive.
        let namesake = if is_path(name) { None } else { self.indexed_folder(name)? };
        let cure = Cure::AddFolder { path: Some(spell(&folder)) };
        namesake
            .ok_or_else(|| problem!(Invalid: "not_indexed", path = spell(folder)).with_cure(cure))
    }

    pub(crate) fn coverage(&self, folder: Option<&Path>) -> Result<Coverage, Problem> {
        self.index.coverage(folder).map_err(problem)
    }

    fn indexed_folder(&self, name: &str) -> Result<Option<PathBuf>, Problem> {
        let mut folders = self.index.folders_named(name).map_err(problem)?;
        if folders.len() > 1 {
            let paths: Vec<_> = folders.iter().map(spell).collect();
            return Err(problem!("several_folders", name = name, paths = paths.join("\n")));
        }
        Ok(folders.pop())
    }
}

fn is_path(name: &str) -> bool {
    matches!(name, "~" | "." | "..") || name.contains(path::is_separator)
}
