use jipsa_downloads::Origin;

use crate::convert::{TOKENIZER, convert};
use crate::store::Store;
use crate::{Cache, Model, Progress, Result, Source};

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
    let origin = Origin::open(source, cache, TOKENIZER)?;
    let _lock = store.lock(|| progress(Progress::Waiting))?;
    match store.current() {
        Some(model) => Ok(model),
        None => store.replace(|folder| convert(&origin, folder, &mut progress)),
    }
}
