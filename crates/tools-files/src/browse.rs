//! Folders to choose from, for a front end that has no picker of the system's.

use std::collections::BTreeMap;
use std::path::Path;

use jipsa_index::Error;
use jipsa_messages::Problem;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Files;
use crate::paths::spell;
use crate::problems::folder_problem;

const OFFERED: [&str; 3] = ["documents", "desktop", "downloads"];

#[derive(Debug, Serialize, JsonSchema)]
pub struct Places {
    path: String,
    parent: Option<String>,
    /// The paths of the folders in it that aren't hidden.
    folders: Vec<String>,
    /// The paths of `documents`, `desktop` and `downloads`, where they exist.
    known: BTreeMap<&'static str, String>,
}

impl Files {
    /// Looks into a folder, or else into the user's home.
    pub fn browse(&self, folder: Option<&Path>) -> Result<Places, Problem> {
        let path = self.typed_folder(folder.unwrap_or("~".as_ref()))?;
        let entries = path
            .read_dir()
            .map_err(|cause| folder_problem(Error::Io { path: path.clone(), cause }))?;
        let shown = entries.flatten().filter(jipsa_platform::files::is_shown);
        let mut folders: Vec<_> =
            shown.map(|it| it.path()).filter(|it| it.is_dir()).map(spell).collect();
        folders.sort_by_cached_key(|folder| folder.to_lowercase());
        // Without a Downloads folder, some systems name the whole home in its place.
        let is_own = |it: &_| self.whereabouts.home.as_ref() != Some(it);
        let known = |name| {
            let folder = self.desk.known_folder(name).filter(is_own)?;
            Some((name, spell(jipsa_platform::paths::canonical(&folder).ok()?)))
        };
        Ok(Places {
            parent: path.parent().map(spell),
            path: spell(path),
            folders,
            known: OFFERED.into_iter().filter_map(known).collect(),
        })
    }
}
