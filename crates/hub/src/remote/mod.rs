//! A server that is reached over HTTP.

mod http;
mod legacy;
mod oauth;
mod post;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use ::http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE};
use ::http::{HeaderName, HeaderValue};
use jipsa_fetch::guard::Guard;
use jipsa_messages::{Problem, problem};
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::common::client_side_sse::ExponentialBackoff;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use tokio::sync::OnceCell;
use url::Url;

use self::http::Http;
pub(crate) use self::oauth::Vault;
use self::oauth::{Credentials, Web};
use crate::fault::Fault;
use crate::wire::Wire;
use crate::{Entry, OAuth};

const MOST_RECONNECTIONS: usize = 4;

pub(crate) struct Remote {
    url: Url,
    headers: HashMap<HeaderName, HeaderValue>,
    /// `None` if a header does the authorizing.
    oauth: Option<OAuth>,
    guard: Guard,
    vault: Vault,
    /// Made when first needed: it reads the system's certificates.
    http: OnceCell<Http>,
}

impl Remote {
    pub(crate) fn new(
        server: &str,
        entry: Entry,
        guard: Guard,
        vault: Vault,
    ) -> Result<Self, Problem> {
        let url = entry.url.as_deref().and_then(|url| Url::parse(url).ok());
        let url = url.filter(|url| matches!(url.scheme(), "http" | "https"));
        let uses_oauth = entry.oauth != OAuth::default() || !entry.has_authorization_header();

        let mut headers = HashMap::new();
        for (name, value) in &entry.headers {
            let invalid =
                || problem!(Invalid: "server_header_invalid", server = server, header = name);
            let name: HeaderName = name.trim().parse().map_err(|_| invalid())?;
            let mut value: HeaderValue = value.trim().parse().map_err(|_| invalid())?;
            value.set_sensitive(true);
            // The protocol sets the first two, though READMEs spell them out.
            if !(name == ACCEPT || name == CONTENT_TYPE || name == AUTHORIZATION && uses_oauth) {
                headers.insert(name, value);
            }
        }
        Ok(Self {
            url: url.ok_or_else(|| problem!(Invalid: "server_url_invalid", server = server))?,
            headers,
            oauth: uses_oauth.then_some(entry.oauth),
            guard,
            vault,
            http: OnceCell::new(),
        })
    }

    /// Does what every way of connecting needs first.
    pub(crate) async fn prepare(&self) -> Result<(), Fault> {
        self.http().await?.token(None).await.map(drop)
    }

    pub(crate) async fn streamable(&self) -> Result<StreamableHttpClientTransport<Http>, Fault> {
        let mut reconnection = ExponentialBackoff::default();
        reconnection.max_times = Some(MOST_RECONNECTIONS);
        let mut config = StreamableHttpClientTransportConfig::with_uri(self.url.as_str())
            .custom_headers(self.headers.clone());
        config.retry_config = Arc::new(reconnection);
        let http = Http { turned_away: Arc::default(), ..self.http().await?.clone() };
        Ok(StreamableHttpClientTransport::with_client(http, config))
    }

    pub(crate) async fn legacy(&self) -> Result<Wire, Fault> {
        legacy::connect(self.http().await?.clone(), &self.url, self.headers.clone()).await
    }

    /// `None` if a header does the authorizing.
    pub(crate) async fn credentials(&self) -> Result<Option<&Credentials>, Fault> {
        Ok(self.http().await?.credentials.as_deref())
    }

    async fn http(&self) -> Result<&Http, Fault> {
        let make = || async {
            self.guard.admit(&self.url).await?;
            let client = self.guard.client()?;
            let credentials = self.oauth.clone().map(|settings| {
                let web = Web::new(client.clone(), self.guard.clone());
                Arc::new(Credentials::new(self.url.clone(), settings, web, self.vault.clone()))
            });
            Ok(Http { client, credentials, turned_away: Arc::default() })
        };
        self.http.get_or_try_init(make).await
    }
}
