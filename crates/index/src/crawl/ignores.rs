//! The ignore files, which the crawl and the reading of a single file both go by.

use std::path::Path;

use ignore::gitignore::Gitignore;

/// An ignore file, in git's syntax, that speaks to Jipsa alone.
const OWN_FILE: &str = ".jipsaignore";

/// Each kind overrules those after it. Within a kind, the deepest file decides.
pub(super) const FILES: [&str; 3] = [OWN_FILE, ".ignore", ".gitignore"];

/// The rules in force in one folder.
#[derive(Default)]
pub(super) struct Ignores([Vec<Gitignore>; FILES.len()]);

impl Ignores {
    /// Adds the rules of a folder that is directly inside the last one, from those of its ignore
    /// files that are `wanted`. A bad line is passed over, as git does.
    pub(super) fn enter(&mut self, folder: &Path, wanted: impl Fn(&str) -> bool) {
        for (name, rules) in FILES.into_iter().zip(&mut self.0) {
            rules.retain(|above| folder.starts_with(above.path()));
            // Opening a pipe of that name would never return.
            if wanted(name) && folder.join(name).is_file() {
                rules.push(Gitignore::new(folder.join(name)).0);
            }
        }
    }

    /// Whether an entry of the last folder is left out, with all that is in it.
    pub(super) fn exclude(&self, entry: &Path, is_folder: bool) -> bool {
        let rules = self.0.iter().flat_map(|rules| rules.iter().rev());
        let mut verdicts = rules.map(|rules| rules.matched(entry, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

/// Whether a crawl that starts at `root` would be kept from `path`.
pub(crate) fn exclude_below(root: &Path, path: &Path) -> bool {
    exclude(path, |folder, _| folder.starts_with(root))
}

/// Whether the ignore files around `path` exclude it. In the folders that are `shared` by all of
/// the user's files only Jipsa's own counts, since a repository of dotfiles ignores everything.
pub(crate) fn exclude_anywhere(path: &Path, shared: impl Fn(&Path) -> bool) -> bool {
    exclude(path, |folder, name| name == OWN_FILE || !shared(folder))
}

fn exclude(path: &Path, counts: impl Fn(&Path, &str) -> bool) -> bool {
    let mut ignores = Ignores::default();
    let steps: Vec<_> = path.ancestors().skip(1).zip(path.ancestors()).collect();
    steps.into_iter().rev().any(|(folder, entry)| {
        ignores.enter(folder, |name| counts(folder, name));
        ignores.exclude(entry, entry.is_dir())
    })
}
