use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::Error;

/// Where a model comes from.
///
/// As a setting, `owner/name` is a repository, and a folder is an absolute path or one that
/// starts with `.` or `~`. The text alone decides, so a setting means the same everywhere.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// A Hugging Face repository, as `owner/name`.
    Repository(String),
    /// A folder laid out like a repository.
    Folder(PathBuf),
}

impl Source {
    /// The same, with a relative folder taken to start from `base`.
    pub fn starting_from(self, base: &Path) -> Self {
        match self {
            Self::Folder(folder) => Self::Folder(base.join(folder)),
            repository => repository,
        }
    }
}

impl FromStr for Source {
    type Err = Error;

    fn from_str(setting: &str) -> Result<Self, Error> {
        let invalid = || Error::InvalidSource(setting.to_owned());
        let setting = setting.trim();
        let path = Path::new(setting);
        if let Ok(below_home) = path.strip_prefix("~") {
            return Ok(Self::Folder(std::env::home_dir().ok_or_else(invalid)?.join(below_home)));
        }
        if path.has_root() || setting.starts_with('.') {
            return Ok(Self::Folder(path.to_owned()));
        }
        match setting.split_once('/') {
            Some((owner, name)) if is_name(owner) && is_name(name) => {
                Ok(Self::Repository(setting.to_owned()))
            }
            _ => Err(invalid()),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repository(name) => name.fmt(f),
            Self::Folder(path) => path.display().fmt(f),
        }
    }
}

/// The hub's own rule, which also makes a name safe in a URL and as a file name.
fn is_name(part: &str) -> bool {
    part.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        && !part.contains("--")
}
