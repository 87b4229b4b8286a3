use std::collections::BTreeSet;
use std::ops::Bound::{Included, Unbounded};
use std::path::{self, Path, PathBuf};

/// The part of the file system that a piece of work is about.
#[derive(Debug, Clone)]
pub(crate) enum Scope {
    /// All that is or should be in the index.
    Everything,
    /// These files and folders with all below them. None is inside another.
    Below(BTreeSet<PathBuf>),
}

impl Scope {
    /// That folder, or everything.
    pub(crate) fn of(folder: Option<&Path>) -> Self {
        folder.map_or(Self::Everything, |folder| Self::below([resolve(folder)]))
    }

    pub(crate) fn below(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        // Paths sort by component, so those inside a folder come right after it.
        let mut paths: Vec<PathBuf> = paths.into_iter().collect();
        paths.sort();
        paths.dedup_by(|inner, outer| is_within(inner, outer));
        Self::Below(paths.into_iter().collect())
    }

    /// Whether `path` is in the scope.
    pub(crate) fn covers(&self, path: &Path) -> bool {
        let Self::Below(paths) = self else { return true };
        let mut before = paths.range::<Path, _>((Unbounded, Included(path)));
        before.next_back().is_some_and(|outer| is_within(path, outer))
    }

    /// Whether `path` is in the scope, or on the way to something that is.
    pub(crate) fn touches(&self, path: &Path) -> bool {
        let Self::Below(paths) = self else { return true };
        let mut after = paths.range::<Path, _>((Included(path), Unbounded));
        after.next().is_some_and(|inner| is_within(inner, path)) || self.covers(path)
    }
}

/// [`Path::starts_with`] for resolved paths, quick enough to ask of every file in a search.
pub(crate) fn is_within(path: &Path, folder: &Path) -> bool {
    let is_separator = |byte: &u8| path::is_separator(char::from(*byte));
    bytes(path).strip_prefix(bytes(folder)).is_some_and(|rest| {
        rest.first().is_none_or(is_separator) || bytes(folder).last().is_some_and(is_separator)
    })
}

pub(crate) fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

/// The path as the index spells it: absolute, with links resolved as far as it exists.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = path.ancestors().find_map(|existing| {
        let mut resolved = jipsa_platform::paths::canonical(existing).ok()?;
        resolved.extend(path.strip_prefix(existing).ok()?);
        Some(resolved)
    });
    resolved.unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scope_knows_what_is_in_it_and_what_leads_there() {
        let scope = Scope::below(["/a/b/c", "/a/b", "/a/b.txt", "/d"].map(PathBuf::from));
        let judge = |path| (scope.covers(Path::new(path)), scope.touches(Path::new(path)));
        assert_eq!(judge("/a/b/z"), (true, true));
        assert_eq!(judge("/a/b.txt"), (true, true));
        assert_eq!(judge("/a"), (false, true));
        assert_eq!(judge("/"), (false, true));
        assert_eq!(judge("/a/bc"), (false, false));
    }
}
