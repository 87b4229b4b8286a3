//! From an address to the text of its page.

use std::sync::Arc;
use std::time::Duration;

use jipsa_extract::{Article, Extractor, Limits, Served, Skip};
use jipsa_fetch::guard::Guard;
use jipsa_fetch::page::{self, Failure};
use jipsa_messages::{Problem, problem};
use jipsa_toolbox::Call;
use parking_lot::Mutex;
use url::Url;

/// Reads pages. A stranger wrote each, so it is parsed in a worker process, as a file is.
pub struct Pages {
    allow_private: bool,
    extractor: Box<dyn Fn(Limits) -> Extractor + Send + Sync>,
    /// Reading on needs no second download, and can't meet a page that has changed meanwhile.
    last: Mutex<Option<(Url, Arc<Article>)>>,
}

impl Pages {
    pub fn new(
        allow_private: bool,
        extractor: impl Fn(Limits) -> Extractor + Send + Sync + 'static,
    ) -> Self {
        Self { allow_private, extractor: Box::new(extractor), last: Mutex::default() }
    }

    /// The page as it was just read, if it was.
    pub(crate) fn kept(&self, url: &Url) -> Option<Arc<Article>> {
        self.last.lock().clone().filter(|(own, _)| own == url).map(|(_, article)| article)
    }

    pub(crate) fn read(&self, url: &Url, call: &Call) -> Result<Arc<Article>, Problem> {
        let guard = Guard { needs_tls: false, ..Guard::new(self.allow_private) };
        let page = call.wait(page::get(&guard, url.clone(), call.lang.code()))?;
        let page = page.map_err(|failure| unfetched(failure, url))?;
        let article = Arc::new(self.extract(page, call).map_err(unread)?);
        *self.last.lock() = Some((url.clone(), article.clone()));
        Ok(article)
    }

    fn extract(&self, page: page::Page, call: &Call) -> Result<Article, Skip> {
        let file = tempfile::NamedTempFile::new();
        let file = file.and_then(|file| std::fs::write(&file, page.body).map(|()| file));
        let file = file.map_err(|cause| Skip::Unavailable(cause.to_string()))?;
        let served = Served { content_type: page.content_type, path: page.url.path().to_owned() };
        let limits = Limits {
            text_size: page::LARGEST as u64,
            time: Duration::from_secs(20),
            memory: 1 << 30,
            ..Limits::default()
        };
        let is_wanted = || !call.cancel.is_cancelled();
        (self.extractor)(limits).extract_download(file.path(), served, &is_wanted)
    }
}

fn unfetched(failure: Failure, url: &Url) -> Problem {
    let host = url.host_str().unwrap_or_default();
    match failure {
        Failure::Private(host) => problem!(Refused: "link_private", host = host),
        Failure::Astray => problem!(Rejected: "link_astray", host = host),
        Failure::Status(status) => {
            problem!(Rejected: "link_withheld", host = host, status = status)
        }
        Failure::TooLarge => problem!(TooLarge: "link_too_large", megabytes = page::LARGEST >> 20),
        Failure::TimedOut => {
            problem!("link_timed_out", host = host, seconds = page::PATIENCE.as_secs())
        }
        Failure::Unreachable(cause) => problem!("link_unreachable", host = host, cause = cause),
    }
}

fn unread(skip: Skip) -> Problem {
    match skip {
        Skip::NoText(_) => problem!("link_without_text"),
        _ => problem!("link_unreadable", cause = skip.detail()),
    }
}
