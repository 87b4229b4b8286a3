//! The providers' formats, each read into the same few pieces.

mod completions;
mod frames;
mod native;

use futures::stream::BoxStream;
use futures::{StreamExt, TryFutureExt};
use genai::adapter::AdapterKind;
use jipsa_messages::{Cure, Problem, problem};

use self::completions::Completions;
use self::native::Native;
use crate::failure::Failure;
use crate::{Provider, Request, Source, Target, Tokens};

pub(crate) enum Wire {
    Completions(Completions),
    Native(Box<Native>),
}

/// How a reply is asked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Delivery {
    Whole,
    Streamed,
    /// Whole, after a search of the web.
    Searched,
}

/// A reply as it arrives. One with neither a [`Piece::Stop`] nor a [`Piece::End`] broke off.
pub(crate) type Pieces<'a> = BoxStream<'a, Result<Piece, Failure>>;

pub(crate) enum Piece {
    Text(String),
    /// Something that the server kept apart from the text, as it does the model's thinking.
    Aside,
    Tokens(Tokens),
    Sources(Vec<Source>),
    /// The text is complete. Only its tokens may follow.
    Stop(Stop),
    /// Nothing follows.
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    Finished,
    Cut,
}

impl Wire {
    pub(crate) fn new(target: &Target) -> Result<Self, Problem> {
        Self::open(target, !is_chat_completions_era(&target.model.name))
    }

    /// OpenAI searches only through its Responses API, whatever the model's age.
    pub(crate) fn searching(target: &Target) -> Result<Self, Problem> {
        Self::open(target, true)
    }

    fn open(target: &Target, uses_responses: bool) -> Result<Self, Problem> {
        let provider = target.model.provider;
        let url = provider.base_url(target.url.as_deref())?;
        match &target.key {
            Some(key) if !key.bytes().all(|byte| byte.is_ascii_graphic()) => {
                return Err(problem!(Invalid: "model_key_malformed", provider = provider.id())
                    .with_cure(Cure::EnterKey));
            }
            None if provider.needs_key() => {
                return Err(problem!(
                    Invalid: "model_key_missing",
                    provider = provider.id(),
                    host = target.host()
                )
                .with_cure(Cure::EnterKey));
            }
            _ => {}
        }
        let http = jipsa_fetch::client(&url).map_err(|it| Failure::from(it).problem(target))?;
        let adapter = match provider {
            Provider::Gemini => AdapterKind::Gemini,
            Provider::Anthropic => AdapterKind::Anthropic,
            Provider::OpenAi if uses_responses => AdapterKind::OpenAIResp,
            Provider::OpenAi | Provider::Groq | Provider::Ollama | Provider::Compatible => {
                return Ok(Self::Completions(Completions::new(http, url, target)));
            }
        };
        let native = Native::new(http, &url, target, adapter).map_err(|it| it.problem(target))?;
        Ok(Self::Native(Box::new(native)))
    }

    pub(crate) fn send<'a>(&'a self, request: &'a Request, delivery: Delivery) -> Pieces<'a> {
        match self {
            Self::Completions(wire) => wire.send(request, delivery).try_flatten_stream().boxed(),
            Self::Native(wire) => wire.send(request, delivery).try_flatten_stream().boxed(),
        }
    }
}

fn is_chat_completions_era(model: &str) -> bool {
    let generation = model.strip_prefix("gpt-").and_then(|rest| rest.chars().next()?.to_digit(10));
    generation.is_none_or(|generation| generation < 5)
}
