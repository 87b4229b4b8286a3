//! The services that draw.

mod gemini;
mod openai;
mod refusal;

use std::fmt;
use std::time::Duration;

use jipsa_fetch::{Method, RequestBuilder, Site};
use jipsa_messages::{Cure, Kind, Problem, problem};
use jipsa_toolbox::Call;
use serde_json::Value;

use crate::image::{Image, Upload};
use crate::options::{Ratio, Thinking};

const PAINTING_PATIENCE: Duration = Duration::from_mins(5);
const CHECKING_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    Gemini,
    OpenAi,
}

/// A provider's model, with the key to it.
pub(crate) struct Painter {
    provider: Provider,
    model: String,
    key: String,
    site: Site,
    may_keep: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    prompt: &'a str,
    pub(crate) ratio: Option<Ratio>,
    thinking: Option<Thinking>,
}

/// What an image starts from.
pub(crate) enum Basis<'a> {
    Nothing,
    /// One that the provider kept.
    Interaction(&'a str),
    /// One that the provider made, and has forgotten.
    Earlier(Upload),
    /// One that the provider is asked not to keep, as it comes from the user's own.
    Private(Upload),
}

pub(crate) struct Painting {
    pub(crate) image: Image,
    /// The id under which the provider keeps it.
    pub(crate) interaction: Option<String>,
}

impl Provider {
    /// In the order in which their keys are looked for.
    pub(crate) const ALL: [Self; 2] = [Self::Gemini, Self::OpenAi];

    pub fn id(self) -> &'static str {
        match self {
            Self::Gemini => "gemini",
            Self::OpenAi => "openai",
        }
    }

    pub(crate) fn default_model(self) -> &'static str {
        match self {
            Self::Gemini => "gemini-3.1-flash-lite-image",
            Self::OpenAi => "gpt-image-2.6-flare",
        }
    }

    pub(crate) fn origin(self) -> &'static str {
        match self {
            Self::Gemini => "https://generativelanguage.googleapis.com",
            Self::OpenAi => "https://api.openai.com",
        }
    }
}

impl<'a> Order<'a> {
    pub(crate) fn new(
        prompt: &'a str,
        ratio: Option<Ratio>,
        thinking: Option<Thinking>,
    ) -> Result<Self, Problem> {
        match prompt.trim() {
            "" => Err(problem!(Invalid: "image_prompt_empty")),
            _ => Ok(Self { prompt, ratio, thinking }),
        }
    }
}

impl Painting {
    /// Whether a text is fit to be a handle, which says nothing.
    pub(crate) fn is_id(text: &str) -> bool {
        (1..=1000).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic())
    }
}

impl Painter {
    pub(crate) fn new(
        provider: Provider,
        model: String,
        key: String,
        origin: &str,
        may_keep: bool,
    ) -> Result<Self, Problem> {
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(problem!(Invalid: "model_key_malformed", provider = provider.id())
                .with_cure(Cure::EnterKey));
        }
        Ok(Self { provider, model, key, site: Site::new(origin), may_keep })
    }

    /// Whether the provider is asked to keep an image that starts from this.
    pub(crate) fn keeps(&self, basis: &Basis<'_>) -> bool {
        self.provider == Provider::Gemini && self.may_keep && !matches!(basis, Basis::Private(_))
    }

    pub(crate) fn paint(
        &self,
        order: Order<'_>,
        basis: &Basis<'_>,
        call: &Call,
    ) -> Result<Painting, Problem> {
        let painting = match self.provider {
            Provider::Gemini => gemini::paint(self, order, basis, call),
            Provider::OpenAi => openai::paint(self, order, basis, call),
        };
        painting.map_err(|problem| match (problem.kind(), basis) {
            (_, Basis::Interaction(_)) => problem,
            // With no id sent, only the model can have been missing.
            (Kind::NotFound, _) => problem!("image_model_unknown", model = self),
            _ => problem,
        })
    }

    pub(crate) fn check(&self, call: &Call) -> Result<(), Problem> {
        let request = self.request(Method::GET, &format!("/v1/models/{}", self.model))?;
        self.send(request, CHECKING_PATIENCE, call).map(drop)
    }

    fn request(&self, method: Method, path: &str) -> Result<RequestBuilder, Problem> {
        let request = self.site.request(method, path).map_err(|it| self.failure(it))?;
        let request = request.header("accept", "application/json");
        Ok(match self.provider {
            Provider::Gemini => request.header("x-goog-api-key", &self.key),
            Provider::OpenAi => request.bearer_auth(&self.key),
        })
    }

    fn send(
        &self,
        request: RequestBuilder,
        patience: Duration,
        call: &Call,
    ) -> Result<Value, Problem> {
        let reply =
            call.wait(jipsa_fetch::send(request, patience))?.map_err(|it| self.failure(it))?;
        let body = serde_json::from_slice(&reply.body).unwrap_or_default();
        if reply.status == 200 { Ok(body) } else { Err(self.refusal(reply.status, &body)) }
    }
}

impl fmt::Display for Painter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.provider.id(), self.model)
    }
}
