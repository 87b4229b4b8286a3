use std::time::Duration;

use futures::future::BoxFuture;
use futures::{FutureExt, StreamExt};
use genai::adapter::AdapterKind;
use genai::chat::{
    ChatMessage, ChatOptions, ChatRequest, ChatStreamEvent, JsonSpec, StopReason, Usage,
};
use genai::resolver::{AuthData, Endpoint};
use genai::{ModelIden, ServiceTarget};
use jipsa_messages::{Problem, problem};
use tokio::time::{sleep, timeout};
use url::Url;

use crate::failure::{self, Failure};
use crate::{Model, ModelName, Provider, Reply, Request, Tokens};

const RETRIES: u32 = 2;
const FIRST_BACK_OFF: Duration = Duration::from_millis(500);
/// Past this, the user would rather be told when to come back than be kept waiting.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// Far more than any plan or answer; a server that never stops is cut off here.
const LONGEST_REPLY: usize = 1 << 20;

/// A model, and how to reach it.
#[derive(Clone, PartialEq)]
pub struct Target {
    pub model: ModelName,
    /// In place of the provider's own.
    pub url: Option<String>,
    pub key: Option<String>,
    /// For a whole reply, or between the pieces of a streamed one.
    pub timeout: Duration,
}

/// A [`Model`] behind a provider's HTTP API.
pub struct Client {
    genai: genai::Client,
    service: ServiceTarget,
    target: Target,
}

impl Client {
    pub fn new(target: Target) -> Result<Self, Problem> {
        let provider = target.model.provider;
        let url = base_url(&target)?;
        let key = match &target.key {
            Some(key) if key.bytes().all(|byte| byte.is_ascii_graphic()) => key.clone(),
            Some(_) => return Err(problem!("model_key_malformed", provider = provider.id())),
            // genai insists on a key, which keyless servers ignore.
            None if provider.key_variables().is_empty() => "none".to_owned(),
            None => return Err(problem!("model_key_missing", provider = provider.id())),
        };
        // Left to itself, genai guesses the provider from the model's name. Ollama's own adapter
        // drops the response schema, so it goes through its OpenAI route.
        let adapter = match provider {
            Provider::Gemini => AdapterKind::Gemini,
            Provider::Anthropic => AdapterKind::Anthropic,
            Provider::Groq => AdapterKind::Groq,
            Provider::OpenAi if !is_chat_completions_era(&target.model.name) => {
                AdapterKind::OpenAIResp
            }
            Provider::OpenAi | Provider::Ollama | Provider::Compatible => AdapterKind::OpenAI,
        };
        let unreachable = |cause: &dyn std::fmt::Display| {
            problem!("model_unreachable", model = target.model, cause = cause)
        };
        let http = jipsa_fetch::client(&url).map_err(|cause| unreachable(&cause))?;
        let genai =
            genai::Client::builder().with_reqwest(http).build().map_err(|e| unreachable(&e))?;
        let service = ServiceTarget {
            endpoint: Endpoint::from_owned(url.to_string()),
            auth: AuthData::from_single(key),
            model: ModelIden::new(adapter, target.model.name.clone()),
        };
        Ok(Self { genai, service, target })
    }

    async fn retrying<F>(&self, attempt: impl Fn() -> F) -> Result<Reply, Problem>
    where
        F: Future<Output = Result<Reply, Failure>>,
    {
        let mut retries = 0;
        loop {
            let failure = match attempt().await {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            match failure.wait(FIRST_BACK_OFF * 2u32.pow(retries)) {
                Some(wait) if retries < RETRIES && wait <= LONGEST_WAIT => sleep(wait).await,
                _ => return Err(failure.problem(&self.target)),
            }
            retries += 1;
        }
    }

    async fn complete_once(&self, request: &Request) -> Result<Reply, Failure> {
        let (chat, options) = wire(request);
        let options = options.with_capture_raw_body(true);
        let response = self
            .in_time(self.genai.exec_chat(self.service.clone(), chat, Some(&options)))
            .await??;
        if let Some(why) = response.captured_raw_body.as_ref().and_then(failure::refusal) {
            return Err(Failure::Refused(why));
        }
        let text = response.texts().concat();
        if text.len() > LONGEST_REPLY {
            return Err(Failure::BrokenOff);
        }
        reply(text, response.stop_reason, &response.usage)
    }

    async fn stream_once(
        &self,
        request: &Request,
        on_text: &(dyn Fn(&str) + Sync),
    ) -> Result<Reply, Failure> {
        let (chat, options) = wire(request);
        let options = options.with_capture_usage(true);
        let opening = self.genai.exec_chat_stream(self.service.clone(), chat, Some(&options));
        let mut stream = self.in_time(opening).await??.stream;
        let mut text = String::new();
        loop {
            match self.in_time(stream.next()).await? {
                Some(Ok(ChatStreamEvent::Chunk(chunk))) if text.len() < LONGEST_REPLY => {
                    on_text(&chunk.content);
                    text.push_str(&chunk.content);
                }
                Some(Ok(ChatStreamEvent::End(end))) => {
                    let usage = end.captured_usage.unwrap_or_default();
                    return reply(text, end.captured_stop_reason, &usage);
                }
                Some(Ok(ChatStreamEvent::Chunk(_))) | None => return Err(Failure::BrokenOff),
                Some(Ok(_)) => {}
                Some(Err(error)) if text.is_empty() => return Err(error.into()),
                // The user has seen a part, so this one can't be retried.
                Some(Err(_)) => return Err(Failure::BrokenOff),
            }
        }
    }

    async fn in_time<T>(&self, work: impl Future<Output = T>) -> Result<T, Failure> {
        timeout(self.target.timeout, work).await.map_err(|_| Failure::TimedOut)
    }
}

impl Model for Client {
    fn complete<'a>(&'a self, request: &'a Request) -> BoxFuture<'a, Result<Reply, Problem>> {
        self.retrying(|| self.complete_once(request)).boxed()
    }

    fn stream<'a>(
        &'a self,
        request: &'a Request,
        on_text: &'a (dyn Fn(&str) + Sync),
    ) -> BoxFuture<'a, Result<Reply, Problem>> {
        self.retrying(move || self.stream_once(request, on_text)).boxed()
    }
}

fn wire(request: &Request) -> (ChatRequest, ChatOptions) {
    let chat = ChatRequest::new(vec![ChatMessage::user(request.input.clone())])
        .with_system(request.instructions.clone());
    let options = ChatOptions::default().with_normalize_reasoning_content(true);
    match &request.format {
        Some((name, schema)) => {
            (chat, options.with_response_format(JsonSpec::new(*name, schema.clone())))
        }
        None => (chat, options),
    }
}

fn reply(text: String, stop: Option<StopReason>, usage: &Usage) -> Result<Reply, Failure> {
    if let Some(StopReason::ContentFilter(why)) = stop {
        return Err(Failure::Refused(why));
    }
    let cut = stop.is_some_and(|stop| stop.is_max_tokens() || stop.raw() == "error");
    let count = |tokens: Option<i32>| tokens.and_then(|n| n.try_into().ok()).unwrap_or(0);
    let tokens =
        Tokens { input: count(usage.prompt_tokens), output: count(usage.completion_tokens) };
    Ok(Reply { text, tokens, cut })
}

fn is_chat_completions_era(model: &str) -> bool {
    let generation = model.strip_prefix("gpt-").and_then(|rest| rest.chars().next()?.to_digit(10));
    generation.is_none_or(|generation| generation < 5)
}

/// The address with the final slash that genai needs. A bare origin gets the provider's usual path.
fn base_url(target: &Target) -> Result<Url, Problem> {
    let default = target.model.provider.default_url();
    let text = target.url.as_deref().or(default).ok_or(problem!("model_url_missing"))?;
    let mut url = Url::parse(text.trim())
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| problem!("model_url_invalid", url = text))?;
    let usual = default.and_then(|default| Url::parse(default).ok());
    let path = match url.path().trim_end_matches('/').trim_end_matches("/chat/completions") {
        "" => usual.as_ref().map_or("", Url::path),
        path => path,
    };
    url.set_path(&format!("{path}/"));
    Ok(url)
}
