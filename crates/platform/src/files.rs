//! What a file system says about a file beyond what [`std::fs`] makes portable.

use std::borrow::Cow;
use std::fs::{self, DirBuilder, DirEntry, Metadata};
#[cfg(unix)]
use std::os::unix::prelude::*;
#[cfg(windows)]
use std::os::windows::prelude::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{ffi, io, thread};

/// Folders that macOS runs or installs, whatever is in them.
const PACKAGES: [&str; 7] = ["action", "app", "mpkg", "pkg", "prefpane", "saver", "workflow"];

/// Creates a folder, and any above it, that no other user may enter. On Windows it has the rights
/// of the folder around it, which within a user's profile come to the same.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Puts `draft` in the place of `path` in one step.
pub fn replace(draft: &Path, path: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    // On Windows a virus scanner, an indexer or a sync client often has one of them open.
    let is_in_use = |code| cfg!(windows) && matches!(code, Some(ACCESS_DENIED | SHARING_VIOLATION));
    for pause in (0..10).map(|attempt| Duration::from_millis(1 << attempt)) {
        match fs::rename(draft, path) {
            Err(cause) if is_in_use(cause.raw_os_error()) => thread::sleep(pause),
            outcome => return outcome,
        }
    }
    fs::rename(draft, path)
}

/// Whether opening this folder could run or install something, in place of showing its files.
pub fn is_package(folder: &Path) -> bool {
    let has_extension = |path: &Path| {
        path.extension().is_some_and(|own| PACKAGES.iter().any(|it| own.eq_ignore_ascii_case(it)))
    };
    folder.join("Contents/Info.plist").exists()
        || has_extension(folder.canonicalize().as_deref().unwrap_or(folder))
}

/// Whether the file's content is kept by a cloud service, so that opening it would download it.
pub fn is_placeholder(metadata: &Metadata) -> bool {
    const SF_DATALESS: u32 = 0x4000_0000;
    const OFFLINE: u32 = 0x1000;
    const RECALL_ON_OPEN: u32 = 0x4_0000;
    const RECALL_ON_DATA_ACCESS: u32 = 0x40_0000;
    let on_windows = OFFLINE | RECALL_ON_OPEN | RECALL_ON_DATA_ACCESS;
    has_any_flag(metadata, if cfg!(windows) { on_windows } else { SF_DATALESS })
}

/// Whether the file has the attribute that hides it from a file manager. A leading dot in its
/// name is the caller's to judge.
pub fn is_hidden(metadata: &Metadata) -> bool {
    /// Windows' `FILE_ATTRIBUTE_HIDDEN`, or macOS's `UF_HIDDEN`.
    const HIDDEN: u32 = if cfg!(windows) { 0x2 } else { 0x8000 };
    has_any_flag(metadata, HIDDEN)
}

#[cfg_attr(not(any(windows, target_os = "macos")), expect(unused_variables))]
fn has_any_flag(metadata: &Metadata, flags: u32) -> bool {
    cfg_select! {
        windows => metadata.file_attributes() & flags != 0,
        target_os = "macos" => std::os::macos::fs::MetadataExt::st_flags(metadata) & flags != 0,
        _ => false,
    }
}

/// Whether a file manager would list the entry.
pub fn is_shown(entry: &DirEntry) -> bool {
    !entry.file_name().as_encoded_bytes().starts_with(b".")
        && !entry.metadata().is_ok_and(|metadata| is_hidden(&metadata))
}

/// A number that stays with a file or folder when it is moved within its volume, and almost
/// surely differs for whatever else takes its place.
pub fn identity(metadata: &Metadata) -> u64 {
    cfg_select! {
        unix => metadata.dev().rotate_left(40) ^ metadata.ino(),
        // The file index takes an open handle, and opening is what downloads a placeholder.
        windows => metadata.creation_time(),
    }
}

/// A number that differs after changes which leave size and modification time alone, as far as
/// the system records those.
pub fn revision(metadata: &Metadata) -> u64 {
    cfg_select! {
        unix => (metadata.ctime() << 30 | metadata.ctime_nsec()).cast_unsigned(),
        windows => metadata.creation_time() ^ u64::from(is_placeholder(metadata)),
    }
}

/// When the file was last written, moved or otherwise touched, if the system records that.
#[cfg_attr(windows, expect(unused_variables))]
pub fn touched(metadata: &Metadata) -> Option<SystemTime> {
    cfg_select! {
        unix => {
            let (seconds, nanoseconds) = (metadata.ctime(), metadata.ctime_nsec());
            let age = Duration::new(seconds.try_into().ok()?, nanoseconds.try_into().ok()?);
            SystemTime::UNIX_EPOCH.checked_add(age)
        }
        windows => None,
    }
}

/// The path as bytes, with nothing lost even if it isn't Unicode.
pub fn path_to_bytes(path: &Path) -> Cow<'_, [u8]> {
    cfg_select! {
        unix => path.as_os_str().as_bytes().into(),
        windows => path.as_os_str().encode_wide().flat_map(u16::to_le_bytes).collect(),
    }
}

/// The inverse of [`path_to_bytes`] on the same system.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    cfg_select! {
        unix => ffi::OsStr::from_bytes(bytes).into(),
        windows => {
            let (units, _) = bytes.as_chunks();
            let units: Vec<u16> = units.iter().copied().map(u16::from_le_bytes).collect();
            ffi::OsString::from_wide(&units).into()
        }
    }
}
