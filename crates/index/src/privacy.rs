//! Which paths may be read out, with the same care for secrets that the crawl takes.

use std::fs;
use std::path::{Path, PathBuf};

use jipsa_platform::{files, paths};

use crate::crawl::{clutter, ignores, secrets};
use crate::scope::{is_within, resolve};
use crate::{Error, Index, Result};

impl Index {
    /// Like [`Self::refuse_private`], for an indexed folder or something in one.
    pub fn admit(&self, path: &Path) -> Result<PathBuf> {
        // Whether something exists outside the folders is nothing to give away either.
        if self.roots.load()?.owner(&resolve(path)).is_none() {
            return Err(Error::Outside(path.to_owned()));
        }
        self.refuse_private(path)
    }

    /// Resolves the links in `path`, and returns it unless it is hidden, ignored, private or named
    /// like a secret. It may be anywhere.
    ///
    /// Nothing is hidden by an indexed folder or what is above it, which the user has chosen, nor
    /// by the user's home or what is above that.
    pub fn refuse_private(&self, path: &Path) -> Result<PathBuf> {
        let roots = self.roots.load()?;
        let path = paths::canonical(path).map_err(Error::io(path))?;
        let home = self.settings.home();
        let is_withheld = match roots.owner(&path) {
            Some(root) => {
                path.ancestors().take_while(|it| *it != root.path).any(is_hidden)
                    || self.settings.is_private(&path, &root.path)
                    || ignores::exclude(&path, Some(&root.path), home.as_deref())
            }
            None => {
                let is_shared = |folder: &Path| ignores::is_shared(folder, home.as_deref());
                path.ancestors().take_while(|it| !is_shared(it)).any(is_hidden)
                    || self.settings.private_paths().iter().any(|it| is_within(&path, it))
                    || ignores::exclude(&path, None, home.as_deref())
            }
        };
        if is_withheld || secrets::is_in_store(&path) || path.is_file() && secrets::is_file(&path) {
            return Err(Error::Secret(path));
        }
        Ok(path)
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(clutter::is_hidden)
        || fs::metadata(path).is_ok_and(|it| files::is_hidden(&it))
}
