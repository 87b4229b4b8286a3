//! Bounded HTTP requests. Nothing here retries, and only a [`page`] follows a redirect to another
//! origin.

pub mod guard;
pub mod page;
pub mod proxy;

use std::error::Error;
use std::iter;
use std::sync::OnceLock;
use std::time::Duration;

use reqwest::{Client, Response};
pub use reqwest::{Method, RequestBuilder, multipart};
use url::Url;

const LONGEST_REPLY: usize = 64 << 20;

/// A service's origin. Its address is checked, and its client built, by the first request.
pub struct Site {
    address: String,
    client: OnceLock<Result<(String, Client), Failure>>,
}

/// Why there is no reply.
#[derive(Debug, Clone)]
pub enum Failure {
    /// This is no http or https address.
    Address(String),
    /// The request never left, for this reason.
    Unsent(String),
    /// The request may have arrived.
    Unanswered(String),
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    /// Where a redirect leads.
    pub location: Option<String>,
    pub body: Vec<u8>,
}

impl Site {
    pub fn new(address: &str) -> Self {
        Self { address: address.to_owned(), client: OnceLock::new() }
    }

    /// A request for `path`, which may end in a query, and can't lead to another origin.
    pub fn request(&self, method: Method, path: &str) -> Result<RequestBuilder, Failure> {
        let (origin, client) = self.client.get_or_init(|| self.open()).clone()?;
        Ok(client.request(method, format!("{origin}/{}", path.trim_start_matches('/'))))
    }

    fn open(&self) -> Result<(String, Client), Failure> {
        let url = Url::parse(&self.address).ok();
        let url = url.filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| Failure::Address(self.address.clone()))?;
        Ok((url.origin().ascii_serialization(), client(&url)?))
    }
}

/// Sends a request, and reads all of its reply within `patience`.
pub async fn send(request: RequestBuilder, patience: Duration) -> Result<Reply, Failure> {
    let mut response = request.timeout(patience).send().await?;
    let location = response.headers().get("location").and_then(|to| to.to_str().ok());
    let location = location.map(String::from);
    let body = body_within(&mut response, LONGEST_REPLY).await?;
    let body =
        body.ok_or_else(|| Failure::Unanswered(format!("more than {LONGEST_REPLY} bytes")))?;
    Ok(Reply { status: response.status().as_u16(), location, body })
}

/// The body of `reply`, or `None` as soon as it has more than `most` bytes.
pub async fn body_within(reply: &mut Response, most: usize) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = reply.chunk().await? {
        body.extend_from_slice(&chunk);
        if body.len() > most {
            return Ok(None);
        }
    }
    Ok(Some(body))
}

/// A client that suits the origin of `url`.
pub fn client(url: &Url) -> reqwest::Result<Client> {
    // A redirect would carry a key header such as `x-api-key` to another host.
    let mut builder = Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .connect_timeout(Duration::from_secs(10));
    let proxy = proxy::chosen();
    if guard::is_loopback(url) {
        builder = builder.no_proxy();
    } else if let Some(proxy) = &proxy {
        builder = builder.proxy(proxy.route());
    }
    if url.scheme() == "http" && proxy.is_none() {
        // Loading the system's certificates is most of the start-up time.
        builder = builder.tls_certs_only([]);
    }
    builder.build()
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let is_unsent = error.is_connect() || error.is_builder();
        let cause = root_cause(&error.without_url());
        if is_unsent { Self::Unsent(cause) } else { Self::Unanswered(cause) }
    }
}

/// What the innermost error says. The outer ones say only that a request failed, and quote its URL.
pub fn root_cause(error: &(dyn Error + 'static)) -> String {
    iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}
