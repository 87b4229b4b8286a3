//! What is on a disk without being one of the user's files.

use std::ffi::OsStr;
use std::path::Path;

use super::{ignores, secrets};
use crate::filters::has_extension;

/// Entries that give their folder away as a program's work, whatever it is called.
const MARKERS: [&str; 4] = ["pyvenv.cfg", "CACHEDIR.TAG", "conda-meta", "CMakeCache.txt"];

/// Names that no person gives a folder. `build`, `env`, `target` and the like are not among them.
const GENERATED: [&str; 5] =
    ["node_modules", "__pycache__", "site-packages", "__MACOSX", "lost+found"];

/// Extensions of the folders in which macOS's own programs keep their databases.
const LIBRARIES: [&str; 4] = ["imovielibrary", "musiclibrary", "photoslibrary", "tvlibrary"];

/// Extensions of unfinished downloads and of editors' scratch copies.
const TRANSIENT: [&str; 7] =
    ["crdownload", "download", "opdownload", "part", "partial", "swp", "tmp"];

pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Whether a folder is an environment, a cache, a package tree or an application bundle.
pub(super) fn is_generated(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| GENERATED.iter().any(|it| name == *it))
        || MARKERS.iter().any(|marker| folder.join(marker).exists())
        || LIBRARIES.iter().any(|extension| has_extension(folder, extension))
        || has_extension(folder, "app") && folder.join("Contents/Info.plist").exists()
}

/// Whether a file is a download in progress, an editor's lock or backup, or a thumbnail cache.
pub(super) fn is_transient(name: &OsStr) -> bool {
    let bytes = name.as_encoded_bytes();
    bytes.starts_with(b"~$")
        || bytes.ends_with(b"~")
        || ["desktop.ini", "thumbs.db"].iter().any(|it| name.eq_ignore_ascii_case(it))
        || TRANSIENT.iter().any(|extension| has_extension(name.as_ref(), extension))
}

/// Whether an entry of this name decides the fate of the others in its folder.
pub(crate) fn governs_folder(name: &OsStr) -> bool {
    let mut names = ignores::FILES.iter().chain(&MARKERS).chain(&secrets::PROFILE_MARKERS);
    names.any(|it| name == *it)
}
