//! The providers that have a format of their own, through `genai`.

use futures::{StreamExt, stream};
use genai::adapter::AdapterKind;
use genai::chat::{
    ChatMessage, ChatOptions, ChatRequest, ChatStreamEvent, JsonSpec, StopReason, Tool, Usage,
    WebSearchConfig,
};
use genai::resolver::{AuthData, Endpoint};
use genai::{ModelIden, ServiceTarget};
use url::Url;

use super::{Delivery, Piece, Pieces, Stop};
use crate::failure::Failure;
use crate::{Request, Target, Tokens, search};

pub(crate) struct Native {
    genai: genai::Client,
    service: ServiceTarget,
}

impl Native {
    /// Left to itself, genai would guess the adapter from the model's name.
    pub(super) fn new(
        http: reqwest::Client,
        url: &Url,
        target: &Target,
        adapter: AdapterKind,
    ) -> Result<Self, Failure> {
        let service = ServiceTarget {
            endpoint: Endpoint::from_owned(url.to_string()),
            auth: AuthData::from_single(target.key.clone().unwrap_or_default()),
            model: ModelIden::new(adapter, target.model.name.clone()),
        };
        let genai = genai::Client::builder().with_reqwest(http).build();
        Ok(Self { genai: genai.map_err(|cause| Failure::Unreachable(cause.to_string()))?, service })
    }

    pub(super) async fn send(
        &self,
        request: &Request,
        delivery: Delivery,
    ) -> Result<Pieces<'static>, Failure> {
        let chat = ChatRequest::new(vec![ChatMessage::user(request.input.clone())])
            .with_system(request.instructions.clone());
        let mut options = ChatOptions::default().with_capture_usage(true);
        if let Some((name, schema)) = &request.format {
            options = options.with_response_format(JsonSpec::new(*name, schema.clone()));
        }
        match delivery {
            Delivery::Whole => self.whole(chat, options.with_capture_raw_body(true)).await,
            Delivery::Searched => {
                // With no config, genai sends Gemini a null, which leaves its search off.
                let search = Tool::new_web_search().with_config(WebSearchConfig::default());
                let chat = chat.with_tools([search]);
                self.whole(chat, options.with_capture_raw_body(true)).await
            }
            Delivery::Streamed => self.streamed(chat, options).await,
        }
    }

    async fn whole(
        &self,
        chat: ChatRequest,
        options: ChatOptions,
    ) -> Result<Pieces<'static>, Failure> {
        let response = self.genai.exec_chat(self.service.clone(), chat, Some(&options)).await?;
        if let Some(failure) = response.captured_raw_body.as_ref().and_then(Failure::within) {
            return Err(failure);
        }
        let mut pieces = vec![Ok(Piece::Text(response.texts().concat()))];
        let sources = response.captured_raw_body.as_ref().map(search::sources);
        pieces.extend(sources.map(Piece::Sources).map(Ok));
        pieces.extend(ending(&response.usage, response.stop_reason));
        pieces.push(Ok(Piece::End));
        Ok(stream::iter(pieces).boxed())
    }

    async fn streamed(
        &self,
        chat: ChatRequest,
        options: ChatOptions,
    ) -> Result<Pieces<'static>, Failure> {
        let response =
            self.genai.exec_chat_stream(self.service.clone(), chat, Some(&options)).await?;
        let pieces = |event| match event {
            Ok(ChatStreamEvent::Chunk(chunk)) => vec![Ok(Piece::Text(chunk.content))],
            // genai ends a dropped stream too with this, but then with no reason.
            Ok(ChatStreamEvent::End(end)) => {
                ending(&end.captured_usage.unwrap_or_default(), end.captured_stop_reason)
            }
            Ok(_) => vec![Ok(Piece::Aside)],
            Err(error) => vec![Err(Failure::from(error))],
        };
        Ok(response.stream.map(pieces).flat_map(stream::iter).boxed())
    }
}

fn ending(usage: &Usage, reason: Option<StopReason>) -> Vec<Result<Piece, Failure>> {
    let count = |tokens: Option<i32>| tokens.and_then(|n| n.try_into().ok()).unwrap_or(0);
    let tokens =
        Tokens { input: count(usage.prompt_tokens), output: count(usage.completion_tokens) };
    let stop = reason.map(|reason| match reason {
        StopReason::ContentFilter(why) => Err(Failure::Refused(why)),
        StopReason::MaxTokens(_) | StopReason::Other(_) => Ok(Piece::Stop(Stop::Cut)),
        StopReason::Completed(_) | StopReason::ToolCall(_) | StopReason::StopSequence(_) => {
            Ok(Piece::Stop(Stop::Finished))
        }
    });
    [Ok(Piece::Tokens(tokens))].into_iter().chain(stop).collect()
}
