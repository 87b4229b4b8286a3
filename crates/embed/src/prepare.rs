use crate::convert::convert;
use crate::origin::Origin;
use crate::store::Store;
use crate::{Cache, Model, Result, Source};

/// Downloads and converts the model, unless that is done already.
///
/// Any number of processes may call this at once: one works and the others wait for it. After an
/// interruption the next call resumes the download. It blocks, so asynchronous code must call it
/// from a blocking task.
pub fn prepare(
    source: &Source,
    cache: &Cache,
    mut progress: impl FnMut(Progress),
) -> Result<Model> {
    let store = Store::new(source, cache);
    if let Some(model) = store.current() {
        return Ok(model);
    }
    // Before the lock, so that a model that cannot be had leaves nothing in the cache.
    let origin = Origin::open(source, cache)?;
    let _lock = store.lock(|| progress(Progress::Waiting))?;
    match store.current() {
        Some(model) => Ok(model),
        None => store.replace(|folder| convert(&origin, folder, &mut progress)),
    }
}

/// What [`prepare`] is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Another process is preparing the same model.
    Waiting,
    /// A file is arriving. The weights come last and dwarf the rest.
    Downloading {
        /// Its name in the repository.
        file: &'static str,
        /// The bytes so far.
        done: u64,
        /// Its size in bytes.
        total: u64,
    },
    /// The model is being converted, which takes a few seconds.
    Converting,
}
