//! One spelling for each path.

use std::ffi::OsString;
use std::io;
use std::path::{self, Component, Path, PathBuf, Prefix};

/// The path with its links resolved, and in the case that the disk has.
///
/// On Windows it has no `\\?\` however long it is, so that a deep file still starts with the
/// folders above it. [`std::fs`] puts that back where it is needed.
pub fn canonical(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    // A name such as `nul` or `notes.` would mean something else without it.
    let is_same = |plain: &PathBuf| path::absolute(plain).is_ok_and(|it| it == *plain);
    Ok(plain(&real).filter(is_same).unwrap_or(real))
}

/// The other computer, or the device, that a Windows path names. Merely looking at such a path
/// connects to that computer and signs in as the user.
pub fn host(path: &Path) -> Option<OsString> {
    match prefix(path) {
        Some(
            Prefix::UNC(host, _)
            | Prefix::VerbatimUNC(host, _)
            | Prefix::DeviceNS(host)
            | Prefix::Verbatim(host),
        ) => Some(host.to_ascii_lowercase()),
        Some(Prefix::Disk(_) | Prefix::VerbatimDisk(_)) => None,
        // `std` takes `\\host` with no share, and the kernel's own `\??\`, for local paths.
        None => {
            let text = path.to_string_lossy().replace('/', r"\");
            let is_remote = cfg!(windows) && (text.starts_with(r"\\") || text.starts_with(r"\??"));
            is_remote.then(|| text.into())
        }
    }
}

fn plain(path: &Path) -> Option<PathBuf> {
    let mut plain: PathBuf = match prefix(path)? {
        Prefix::VerbatimDisk(letter) => format!("{}:", char::from(letter)).into(),
        Prefix::VerbatimUNC(host, share) => {
            [r"\\".as_ref(), host, r"\".as_ref(), share].into_iter().collect::<OsString>().into()
        }
        _ => return None,
    };
    plain.extend(path.components().skip(1));
    Some(plain)
}

fn prefix(path: &Path) -> Option<Prefix<'_>> {
    match path.components().next()? {
        Component::Prefix(prefix) => Some(prefix.kind()),
        _ => None,
    }
}
