//! The HTTP+SSE transport of 2024, which rmcp no longer has: one stream down, and POSTs up.

use std::sync::Arc;

use futures::future::ready;
use futures::{FutureExt, StreamExt};
use jipsa_fetch::guard::redirected;
use rmcp::model::JsonRpcMessage;
use rmcp::transport::streamable_http_client::{
    StreamableHttpClient, StreamableHttpError, StreamableHttpPostResponse,
};
use url::Url;

use super::http::{Headers, Http};
use crate::fault::Fault;
use crate::wire::Wire;

pub(super) async fn connect(http: Http, url: &Url, headers: Headers) -> Result<Wire, Fault> {
    let events = http.get_stream(url.as_str().into(), None, None, None, headers.clone()).await?;
    let mut events = events.take_while(|event| ready(event.is_ok())).filter_map(|e| ready(e.ok()));

    let is_endpoint = |event: &sse_stream::Sse| ready(event.event.as_deref() == Some("endpoint"));
    let endpoint = events.by_ref().filter(is_endpoint).next().await;
    let endpoint = endpoint.and_then(|event| url.join(event.data?.trim()).ok());
    let endpoint = endpoint.ok_or_else(|| Fault::Unintelligible("no `endpoint` event".into()))?;
    if endpoint.origin() != url.origin() {
        return Err(redirected(&endpoint).into());
    }

    let endpoint: Arc<str> = endpoint.as_str().into();
    let send = move |message| {
        let (http, endpoint, headers) = (http.clone(), endpoint.clone(), headers.clone());
        async move {
            match http.post_message(endpoint, message, None, None, headers).await {
                Ok(StreamableHttpPostResponse::Json(JsonRpcMessage::Error(refusal), _)) => {
                    Err(refusal.error.into())
                }
                // The answer comes down the stream, whatever this body holds.
                Ok(_) | Err(StreamableHttpError::UnexpectedContentType(_)) => Ok(()),
                Err(error) => Err(error.into()),
            }
        }
        .boxed()
    };
    let inbox = events.filter_map(|e| ready(e.data.and_then(|d| serde_json::from_str(&d).ok())));
    Ok(Wire::new(send, inbox.boxed()))
}
