use std::sync::mpsc::{self, RecvTimeoutError};
use std::{panic, thread};

use super::{Progress, Run};
use crate::cancel::POLL;
use crate::{Error, ModelProgress, Result};

impl Run<'_> {
    /// Runs `fetch` on a thread of its own, which a cancelled run leaves to finish by itself. Its
    /// steps are reported as this `stage`.
    pub(super) fn download<T: Send + 'static>(
        &mut self,
        stage: fn(ModelProgress) -> Progress,
        fetch: impl FnOnce(&mut dyn FnMut(ModelProgress)) -> T + Send + 'static,
    ) -> Result<T> {
        let (sender, steps) = mpsc::channel();
        let work = move || fetch(&mut |step| sender.send(step).unwrap_or_default());
        let thread = thread::Builder::new().name("index-model".into()).spawn(work);
        let thread = thread.map_err(Error::Thread)?;
        loop {
            self.cancel.check()?;
            match steps.recv_timeout(POLL * 10) {
                Ok(step) => (self.progress)(stage(step)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(thread.join().unwrap_or_else(|it| panic::resume_unwind(it)));
                }
            }
        }
    }
}
