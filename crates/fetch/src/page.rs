//! A page at an address that anybody may have named.

use std::error::Error;
use std::iter;
use std::time::Duration;

use reqwest::header::{ACCEPT, ACCEPT_LANGUAGE, CONTENT_TYPE, LOCATION};
use reqwest::redirect::Policy;
use url::Url;

use crate::guard::{Guard, Refusal};
use crate::{body_within, root_cause};

pub const LARGEST: usize = 20 << 20;
/// For all of its redirects and its body together.
pub const PATIENCE: Duration = Duration::from_secs(30);
const MOST_REDIRECTS: usize = 10;

#[derive(Debug)]
pub struct Page {
    /// Where the redirects ended.
    pub url: Url,
    pub content_type: String,
    pub body: Vec<u8>,
}

#[derive(Debug)]
pub enum Failure {
    /// It is at this private host, or leads there.
    Private(String),
    /// Its redirects don't end, or lead off the web.
    Astray,
    Status(u16),
    TooLarge,
    TimedOut,
    Unreachable(String),
}

/// Follows redirects to anywhere that `guard` admits. No cookie or referrer is sent.
pub async fn get(guard: &Guard, url: Url, language: &str) -> Result<Page, Failure> {
    let page = tokio::time::timeout(PATIENCE, follow(guard, url, language)).await;
    page.unwrap_or(Err(Failure::TimedOut))
}

async fn follow(guard: &Guard, mut url: Url, language: &str) -> Result<Page, Failure> {
    let client = guard.builder().redirect(Policy::none()).build()?;
    for _ in 0..=MOST_REDIRECTS {
        guard.admit(&url).await?;
        let request = client.get(url.clone()).header(ACCEPT, "text/html,*/*;q=0.8");
        let mut response = request.header(ACCEPT_LANGUAGE, language).send().await?;
        let header = |name| {
            let value = response.headers().get(name)?;
            Some(String::from_utf8_lossy(value.as_bytes()).into_owned())
        };
        let status = response.status();
        if let Some(next) = header(LOCATION).filter(|_| status.is_redirection()) {
            url = url.join(&next).map_err(|_| Failure::Astray)?;
            continue;
        } else if !status.is_success() {
            return Err(Failure::Status(status.as_u16()));
        } else if response.content_length().is_some_and(|length| length > LARGEST as u64) {
            return Err(Failure::TooLarge);
        }
        let content_type = header(CONTENT_TYPE).unwrap_or_default();
        let body = body_within(&mut response, LARGEST).await?.ok_or(Failure::TooLarge)?;
        return Ok(Page { url, content_type, body });
    }
    Err(Failure::Astray)
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Private(host) => Self::Private(host),
            Refusal::Unreachable { cause, .. } => Self::Unreachable(cause),
            Refusal::PlainHttp(_) | Refusal::Redirected(_) => Self::Astray,
        }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let refusal = iter::successors(error.source(), |&error| error.source())
            .find_map(|error| error.downcast_ref::<Refusal>().cloned());
        refusal.map_or_else(|| Self::Unreachable(root_cause(&error.without_url())), Self::from)
    }
}

// Only Linux answers at a second loopback address.
#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests;
