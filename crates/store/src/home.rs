use std::path::{self, Path, PathBuf};

use jipsa_messages::{Problem, problem};

use crate::file;

/// Where one user's settings and data live.
#[derive(Debug, Clone)]
pub struct Home {
    settings: PathBuf,
    data: PathBuf,
}

impl Home {
    pub(crate) const RECEIVED: &str = "received";

    /// Everything in one folder.
    pub fn at(folder: &Path) -> Result<Self, Problem> {
        let folder = path::absolute(folder).map_err(|cause| file::unreadable(folder, cause))?;
        Ok(Self { settings: folder.clone(), data: folder })
    }

    /// The folders that this system sets aside for a program's settings and data.
    pub fn standard() -> Result<Self, Problem> {
        match (dirs::config_dir(), dirs::data_local_dir()) {
            (Some(settings), Some(data)) => {
                Ok(Self { settings: settings.join("jipsa"), data: data.join("jipsa") })
            }
            _ => Err(problem!("no_home")),
        }
    }

    /// The folder of the settings, then that of the data, which may be the same.
    pub fn folders(&self) -> [&Path; 2] {
        [&self.settings, &self.data]
    }

    pub fn config_file(&self) -> PathBuf {
        self.settings.join("config.toml")
    }

    pub fn servers_file(&self) -> PathBuf {
        self.settings.join("mcp.json")
    }

    /// The folder of the pictures that the user attached, and the files that servers sent.
    pub fn received(&self) -> PathBuf {
        self.data(Self::RECEIVED)
    }

    /// The folder in which a file is written whenever the reminders change, for schedulers to watch.
    pub fn schedule(&self) -> PathBuf {
        self.data("schedule")
    }

    /// A file or folder of Jipsa's own, not meant for editing.
    pub fn data(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }
}
