//! Paths as text, and back.

use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// Where the paths that people type start from.
#[derive(Debug, Clone)]
pub struct Whereabouts {
    pub cwd: PathBuf,
    /// What `~` stands for.
    pub home: Option<PathBuf>,
}

impl Whereabouts {
    /// The path that was typed, or that a tool gave.
    pub fn locate(&self, typed: impl AsRef<Path>) -> PathBuf {
        let typed = typed.as_ref();
        let in_home = || Some(self.home.as_ref()?.join(typed.strip_prefix("~").ok()?));
        let path = in_home().unwrap_or_else(|| self.cwd.join(typed));
        if path.exists() { path } else { path.components().fold(PathBuf::new(), step) }
    }
}

/// A path as text. Bytes that aren't Unicode become `%XX`, so that two such names stay apart.
pub(crate) fn spell(path: impl AsRef<Path>) -> String {
    let mut text = String::new();
    for chunk in path.as_ref().as_os_str().as_encoded_bytes().utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

/// The entry of `folder` that reads as `name`, though it may be decomposed or not Unicode.
fn step(folder: PathBuf, name: Component<'_>) -> PathBuf {
    let plain = folder.join(name);
    if plain.exists() {
        return plain;
    }
    let wanted = spell(name);
    let mut entries = folder.read_dir().into_iter().flatten().flatten();
    let twin = entries.find(|entry| spell(entry.file_name()).nfc().eq(wanted.nfc()));
    twin.map_or(plain, |entry| entry.path())
}
