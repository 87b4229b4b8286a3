//! What the files toolbox has the desktop do.

use std::path::Path;

use jipsa_messages::Problem;

use crate::{Host, desktop_problem};

impl Host {
    /// Opens a file in the program called `with`, or else in its default one.
    pub fn open_file(&self, path: &Path, with: Option<&str>) -> Result<(), Problem> {
        self.open(&path.to_string_lossy(), || {
            let opened = match with {
                Some(name) => self.desktop.launch(self.catalog().likeliest(name)?, Some(path)),
                None => self.desktop.open(path.as_ref()),
            };
            opened.map_err(desktop_problem)
        })
    }

    /// Shows a file in the file manager.
    pub fn reveal_file(&self, path: &Path) -> Result<(), Problem> {
        self.open(&path.to_string_lossy(), || self.desktop.reveal(path).map_err(desktop_problem))
    }
}
