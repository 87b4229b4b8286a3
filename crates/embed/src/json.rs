//! JSON files, with errors that name them.

use std::fs;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path).map_err(Error::io(path))?;
    serde_json::from_slice(&bytes).map_err(Error::damaged(path))
}

pub(crate) fn write(path: &Path, value: &impl Serialize) -> Result<()> {
    let write = || fs::write(path, serde_json::to_vec(value)?);
    write().map_err(Error::io(path))
}
