//! Chat providers behind one small interface.

mod address;
mod client;
mod draft;
mod failure;
mod provider;
mod search;
mod thinking;
mod wire;

use futures::future::BoxFuture;
use jipsa_messages::Problem;
use serde_json::Value;

pub use client::{Client, Target};
pub use provider::{ModelName, Provider};
pub use search::Source;

/// A language model. It is never given tools; dropping a call's future cancels the request.
pub trait Model: Send + Sync {
    fn complete<'a>(&'a self, request: &'a Request) -> BoxFuture<'a, Result<Reply, Problem>>;

    /// Like [`Self::complete`], handing over each piece of text as it arrives.
    fn stream<'a>(
        &'a self,
        request: &'a Request,
        on_text: &'a (dyn Fn(&str) + Sync),
    ) -> BoxFuture<'a, Result<Reply, Problem>>;
}

#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    pub instructions: String,
    pub input: String,
    /// The JSON Schema that the reply must follow, under a short name.
    pub format: Option<(&'static str, Value)>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reply {
    /// The answer, without the model's thinking.
    pub text: String,
    pub tokens: Tokens,
    /// The model stopped before it had finished, as at its length limit, so `text` is only a start.
    pub cut: bool,
    /// The pages that a [search](Client::search) drew on.
    pub sources: Vec<Source>,
}

/// Token counts, as the provider reports them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
pub struct Tokens {
    pub input: u32,
    pub output: u32,
}

impl std::ops::AddAssign for Tokens {
    fn add_assign(&mut self, other: Self) {
        self.input = self.input.saturating_add(other.input);
        self.output = self.output.saturating_add(other.output);
    }
}
