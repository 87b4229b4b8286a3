use std::error::Error as StdError;
use std::time::Duration;

use jipsa_fetch::root_cause;
use reqwest::blocking::{self, Response};
use reqwest::header::{ACCEPT_ENCODING, RANGE};
use reqwest::{StatusCode, redirect};

use crate::{Cache, Error, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);
/// However patient downloads are, a hub that never answers is given up on after this long.
const FIRST_ANSWER_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REDIRECTS: usize = 10;

/// The hub's HTTP interface, for one repository.
pub(super) struct Client<'a> {
    pub(super) repository: &'a str,
    cache: &'a Cache,
    /// Stops short of the redirect to file storage, since that reply holds the description.
    describer: blocking::Client,
    downloader: blocking::Client,
}

/// A file as the hub describes it.
pub(super) struct Remote {
    url: String,
    pub(super) etag: String,
    pub(super) size: u64,
}

impl Remote {
    /// Large files are tagged with their checksum.
    pub(super) fn sha256(&self) -> Option<&str> {
        (self.etag.len() == 64).then_some(&self.etag)
    }
}

impl<'a> Client<'a> {
    pub(super) fn new(repository: &'a str, cache: &'a Cache) -> Result<Self> {
        let offline = |reason| Error::Offline { model: repository.to_owned(), reason };
        if cache.offline {
            return Err(offline("HF_HUB_OFFLINE is set".to_owned()));
        }
        let build = |policy| {
            let builder = blocking::Client::builder();
            let proxy = jipsa_fetch::proxy::chosen();
            proxy
                .iter()
                .fold(builder, |builder, proxy| builder.proxy(proxy.route()))
                .user_agent(concat!("jipsa/", env!("CARGO_PKG_VERSION")))
                .connect_timeout(CONNECT_TIMEOUT)
                .timeout(cache.timeout)
                .redirect(policy)
                .build()
                .map_err(|error| offline(root_cause(&error)))
        };
        let describer = build(redirect::Policy::custom(follow_within_hub))?;
        let downloader = build(redirect::Policy::limited(MAX_REDIRECTS))?;
        Ok(Self { repository, cache, describer, downloader })
    }

    /// The head of the main branch, learnt by asking for a `file` that every model has.
    pub(super) fn newest_commit(&self, file: &str) -> Result<String> {
        let timeout = self.cache.timeout.min(FIRST_ANSWER_TIMEOUT);
        let reply = self.head(&self.url("main", file), timeout)?.ok_or_else(|| {
            Error::NotFound { model: self.repository.to_owned(), what: file.to_owned() }
        })?;
        self.identifier(&reply, &["x-repo-commit"])
    }

    pub(super) fn describe(&self, commit: &str, file: &str) -> Result<Option<Remote>> {
        let url = self.url(commit, file);
        let Some(reply) = self.head(&url, self.cache.timeout)? else { return Ok(None) };
        let etag = self.identifier(&reply, &["x-linked-etag", "etag"])?;
        let size = header(&reply, &["x-linked-size", "content-length"])
            .and_then(|size| size.parse().ok())
            .ok_or_else(|| self.not_a_hub())?;
        Ok(Some(Remote { url, etag, size }))
    }

    /// The file's content and the offset that it starts at, which is `offset` or else zero.
    pub(super) fn read_from(&self, remote: &Remote, offset: u64) -> Result<(Response, u64)> {
        let mut request = self.downloader.get(&remote.url).header(ACCEPT_ENCODING, "identity");
        if offset > 0 {
            request = request.header(RANGE, format!("bytes={offset}-"));
        }
        let reply = request.send().map_err(|error| self.failure(&error))?;
        match reply.status() {
            StatusCode::PARTIAL_CONTENT => Ok((reply, offset)),
            StatusCode::OK => Ok((reply, 0)),
            status => Err(self.refusal(status)),
        }
    }

    pub(super) fn failure(&self, error: &(dyn StdError + 'static)) -> Error {
        self.offline(root_cause(error))
    }

    pub(super) fn offline(&self, reason: impl Into<String>) -> Error {
        Error::Offline { model: self.repository.to_owned(), reason: reason.into() }
    }

    fn head(&self, url: &str, timeout: Duration) -> Result<Option<Response>> {
        let request = self.describer.head(url).header(ACCEPT_ENCODING, "identity").timeout(timeout);
        let reply = request.send().map_err(|error| self.failure(&error))?;
        match reply.status() {
            // The hub does not tell a private repository from one that does not exist.
            StatusCode::NOT_FOUND | StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => Ok(None),
            status if status.is_success() || status.is_redirection() => Ok(Some(reply)),
            status => Err(self.refusal(status)),
        }
    }

    /// A header that becomes a file name, and so must be nothing more.
    fn identifier(&self, reply: &Response, names: &[&str]) -> Result<String> {
        header(reply, names)
            .map(|value| value.trim_start_matches("W/").trim_matches('"'))
            .filter(|value| !value.is_empty())
            .filter(|value| value.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'))
            .map(str::to_owned)
            .ok_or_else(|| self.not_a_hub())
    }

    fn url(&self, revision: &str, file: &str) -> String {
        let endpoint = self.cache.endpoint.trim_end_matches('/');
        format!("{endpoint}/{}/resolve/{revision}/{file}", self.repository)
    }

    fn refusal(&self, status: StatusCode) -> Error {
        self.offline(format!("the hub answered {status}"))
    }

    fn not_a_hub(&self) -> Error {
        self.offline("the server does not answer like a Hugging Face hub")
    }
}

fn follow_within_hub(attempt: redirect::Attempt<'_>) -> redirect::Action {
    match attempt.previous() {
        previous if previous.len() > MAX_REDIRECTS => attempt.error("too many redirects"),
        [first, ..] if first.origin() == attempt.url().origin() => attempt.follow(),
        _ => attempt.stop(),
    }
}

fn header<'r>(reply: &'r Response, names: &[&str]) -> Option<&'r str> {
    names.iter().find_map(|name| reply.headers().get(*name))?.to_str().ok()
}
