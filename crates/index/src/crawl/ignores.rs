//! The ignore files, which the crawl and the reading of a single file both go by.

use std::path::Path;

use ignore::gitignore::Gitignore;

use crate::scope::is_within;

/// An ignore file, in git's syntax, that speaks to Jipsa alone.
const OWN_FILE: &str = ".jipsaignore";

/// Each kind overrules those after it. Within a kind, the deepest file decides.
pub(super) const FILES: [&str; 3] = [OWN_FILE, ".ignore", ".gitignore"];

/// The rules in force in one folder.
pub(super) struct Ignores<'a> {
    rules: [Vec<Gitignore>; FILES.len()],
    home: Option<&'a Path>,
}

impl<'a> Ignores<'a> {
    /// No rules yet, for a user whose home folder is `home`.
    pub(super) fn new(home: Option<&'a Path>) -> Self {
        Self { rules: Default::default(), home }
    }

    /// Adds the rules of a folder that is directly inside the last one. A bad line is passed over,
    /// as git does.
    ///
    /// In a folder that [is shared](is_shared), another program's file that ignores everything
    /// doesn't count: it belongs to a repository of dotfiles.
    pub(super) fn enter(&mut self, folder: &Path) {
        let is_shared = is_shared(folder, self.home);
        for (name, rules) in FILES.into_iter().zip(&mut self.rules) {
            rules.retain(|above| folder.starts_with(above.path()));
            // Opening a pipe of that name would never return.
            let file = folder.join(name).is_file().then(|| Gitignore::new(folder.join(name)).0);
            rules.extend(file.filter(|it| name == OWN_FILE || !is_shared || !ignores_all(it)));
        }
    }

    /// Whether an entry of the last folder is left out, with all that is in it.
    pub(super) fn exclude(&self, entry: &Path, is_folder: bool) -> bool {
        let rules = self.rules.iter().flat_map(|rules| rules.iter().rev());
        let mut verdicts = rules.map(|rules| rules.matched(entry, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

/// Whether the rules leave out a file or a folder whose name their author can't have thought of.
fn ignores_all(rules: &Gitignore) -> bool {
    let made_up = rules.path().join("qzjx7vkw");
    [false, true].into_iter().any(|is_folder| rules.matched(&made_up, is_folder).is_ignore())
}

/// Whether all of the user's files are in `folder`, as they are in the `home` and what is above it.
pub(crate) fn is_shared(folder: &Path, home: Option<&Path>) -> bool {
    folder.parent().is_none() || home.is_some_and(|home| is_within(home, folder))
}

/// Whether the ignore files around `path` exclude it. If it is in the indexed folder `root`, none
/// above that counts.
pub(crate) fn exclude(path: &Path, root: Option<&Path>, home: Option<&Path>) -> bool {
    let mut ignores = Ignores::new(home);
    let steps = path.ancestors().skip(1).zip(path.ancestors());
    let steps = steps.take_while(|(folder, _)| root.is_none_or(|root| folder.starts_with(root)));
    steps.collect::<Vec<_>>().into_iter().rev().any(|(folder, entry)| {
        ignores.enter(folder);
        ignores.exclude(entry, entry.is_dir())
    })
}
