//! The person behind a call, as a server sees them.

use futures::FutureExt;
use futures::future::BoxFuture;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Elicitation, Reply};

/// Whoever waits for a call: told how it is going, and asked the server's questions.
pub trait Attendant: Sync {
    fn progress(&self, progress: Progress);

    fn reply<'a>(&'a self, question: &'a Elicitation) -> BoxFuture<'a, Reply>;
}

/// Hears nothing, and declines every question.
pub struct Nobody;

impl Attendant for Nobody {
    fn progress(&self, _progress: Progress) {}

    fn reply<'a>(&'a self, _question: &'a Elicitation) -> BoxFuture<'a, Reply> {
        async { Reply::Decline }.boxed()
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Progress {
    pub progress: f64,
    pub total: Option<f64>,
    pub message: Option<String>,
}
