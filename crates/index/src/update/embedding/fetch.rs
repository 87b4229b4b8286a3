use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use jipsa_embed::Model;

use super::Result;
use crate::cancel::POLL;
use crate::update::{Progress, Run};
use crate::{Embedding, Error, Lack};

/// Downloads on a thread of its own, which a cancelled run leaves to finish by itself.
pub(super) fn model(settings: &Embedding, run: &mut Run<'_>) -> Result<Model> {
    enum News {
        Step(jipsa_embed::Progress),
        Done(jipsa_embed::Result<Model>),
    }
    let (sender, news) = mpsc::channel();
    let Embedding { source, cache, .. } = settings.clone();
    let download = move || {
        let model =
            jipsa_embed::prepare(&source, &cache, |step| drop(sender.send(News::Step(step))));
        drop(sender.send(News::Done(model)));
    };
    thread::Builder::new().name("index-model".into()).spawn(download).map_err(Error::Thread)?;
    loop {
        run.cancel.check()?;
        match news.recv_timeout(POLL * 10) {
            Ok(News::Step(step)) => (run.progress)(Progress::Model(step)),
            Ok(News::Done(model)) => return Ok(model.map_err(Lack::Model)?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(Lack::NotDownloaded.into()),
        }
    }
}
