//! The proxy that the user has named. Like the system's, it holds for the whole process.

use std::sync::{PoisonError, RwLock};

use url::Url;

use crate::guard::looks_local;

static CHOSEN: RwLock<Option<Proxy>> = RwLock::new(None);

/// An HTTP proxy. Its address may hold a password, so it is never shown.
#[derive(Clone)]
pub struct Proxy(Url);

/// Holds for the clients that are made from now on.
pub fn choose(proxy: Option<Proxy>) {
    *CHOSEN.write().unwrap_or_else(PoisonError::into_inner) = proxy;
}

pub fn chosen() -> Option<Proxy> {
    CHOSEN.read().unwrap_or_else(PoisonError::into_inner).clone()
}

/// What tells a child process of it.
pub fn variables() -> Vec<(String, String)> {
    let Some(Proxy(url)) = chosen() else { return Vec::new() };
    let address = url.as_str().trim_end_matches('/');
    let named = [
        ("HTTP_PROXY", address),
        ("HTTPS_PROXY", address),
        ("NO_PROXY", "localhost,127.0.0.1,::1"),
    ];
    // Programs differ in which case they read.
    let both = |(name, value): (&str, &str)| {
        [name.to_owned(), name.to_lowercase()].map(|name| (name, value.to_owned()))
    };
    named.into_iter().flat_map(both).collect()
}

impl Proxy {
    /// From `http://host:port`, or just `host:port`.
    pub fn parse(address: &str) -> Option<Self> {
        let scheme = if address.contains("://") { "" } else { "http://" };
        let url = Url::parse(&format!("{scheme}{}", address.trim())).ok()?;
        matches!(url.scheme(), "http" | "https").then_some(Self(url))
    }

    /// Through it to everywhere but this computer and its network.
    pub fn route(&self) -> reqwest::Proxy {
        let own = self.0.clone();
        reqwest::Proxy::custom(move |url| (!looks_local(url)).then(|| own.clone()))
    }

    pub(crate) fn is_at(&self, host: &str) -> bool {
        self.0.domain() == Some(host)
    }
}
