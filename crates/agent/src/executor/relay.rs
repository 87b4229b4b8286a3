//! Passes on to the listener what a server says during a call.

use std::sync::atomic::{AtomicU64, Ordering};

use futures::future::BoxFuture;
use jipsa_hub::{Attendant, Elicitation, Progress, Reply};

use crate::event::{Event, Listener};

static QUESTIONS: AtomicU64 = AtomicU64::new(1);

pub(super) struct Relay<'a> {
    listener: &'a dyn Listener,
    step: &'a str,
}

impl<'a> Relay<'a> {
    pub(super) fn new(listener: &'a dyn Listener, step: &'a str) -> Self {
        Self { listener, step }
    }
}

impl Attendant for Relay<'_> {
    fn progress(&self, progress: Progress) {
        self.listener.event(&Event::Progress { step: self.step.to_owned(), progress });
    }

    fn reply<'a>(&'a self, question: &'a Elicitation) -> BoxFuture<'a, Reply> {
        Box::pin(async move {
            let id = format!("q{}", QUESTIONS.fetch_add(1, Ordering::Relaxed));
            let step = self.step.to_owned();
            self.listener.event(&Event::Elicit {
                id: id.clone(),
                step,
                question: question.clone(),
            });
            self.listener.reply(&id, question).await
        })
    }
}
