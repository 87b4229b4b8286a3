//! Which addresses somebody else may lead Jipsa to.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::redirect::{Action, Attempt, Policy};
use url::{Host, Url};

use crate::proxy::{self, Proxy};
use crate::root_cause;

const CONNECT_PATIENCE: Duration = Duration::from_secs(15);
const MOST_REDIRECTS: usize = 5;

pub type Resolver =
    Arc<dyn Fn(String) -> BoxFuture<'static, io::Result<Vec<IpAddr>>> + Send + Sync>;

/// Why a request was not sent. The client's errors have it among their sources.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Refusal {
    #[error("{0} is a private address")]
    Private(String),
    #[error("{0} is not reached by https")]
    PlainHttp(String),
    #[error("{host}: {cause}")]
    Unreachable { host: String, cause: String },
    #[error("redirected to {0}")]
    Redirected(String),
}

/// Names are judged as they are resolved for a connection, so no second answer can differ.
#[derive(Clone)]
pub struct Guard {
    pub resolver: Resolver,
    pub admits: fn(IpAddr) -> bool,
    pub needs_tls: bool,
    pub proxy: Option<Proxy>,
}

impl Guard {
    pub fn new(allow_private: bool) -> Self {
        let resolver = Arc::new(|host: String| {
            let lookup = tokio::net::lookup_host((host, 0));
            async { Ok(lookup.await?.map(|address| address.ip()).collect()) }.boxed()
        });
        let admits: fn(IpAddr) -> bool = if allow_private { |_| true } else { is_public };
        Self { resolver, admits, needs_tls: !allow_private, proxy: proxy::chosen() }
    }

    /// Whether it lets private addresses through.
    pub fn is_open(&self) -> bool {
        (self.admits)(Ipv4Addr::new(10, 0, 0, 1).into())
    }

    /// A client for addresses that have passed [`Self::admit`].
    pub fn client(&self) -> reqwest::Result<reqwest::Client> {
        self.builder().redirect(Policy::custom(within_origin)).build()
    }

    pub(crate) fn builder(&self) -> reqwest::ClientBuilder {
        let builder = reqwest::Client::builder()
            .user_agent(concat!("jipsa/", env!("CARGO_PKG_VERSION")))
            .dns_resolver(self.clone())
            .connect_timeout(CONNECT_PATIENCE);
        match &self.proxy {
            Some(proxy) => builder.proxy(proxy.route()),
            // The system's proxy would resolve names itself, out of the guard's sight.
            None => builder.no_proxy(),
        }
    }

    /// Judges what the client won't. With a proxy that is the name too, which it never resolves.
    pub async fn admit(&self, url: &Url) -> Result<(), Refusal> {
        if self.proxy.is_some() && !self.is_open() {
            self.check_resolved(url).await
        } else {
            self.check(url)
        }
    }

    /// Judges what no resolver sees: the scheme, and an address in figures.
    fn check(&self, url: &Url) -> Result<(), Refusal> {
        let host = url.host_str().unwrap_or(url.scheme()).to_owned();
        if figures(url).is_some_and(|address| !(self.admits)(address)) {
            return Err(Refusal::Private(host));
        }
        match url.scheme() {
            "https" => Ok(()),
            "http" if !self.needs_tls => Ok(()),
            _ => Err(Refusal::PlainHttp(host)),
        }
    }

    /// Judges an address that a browser or a proxy, not Jipsa, will connect to.
    pub async fn check_resolved(&self, url: &Url) -> Result<(), Refusal> {
        self.check(url)?;
        match url.domain() {
            Some(host) => self.addresses(host.to_owned()).await.map(drop),
            None => Ok(()),
        }
    }

    async fn addresses(&self, host: String) -> Result<Vec<IpAddr>, Refusal> {
        match (self.resolver)(host.clone()).await {
            Ok(addresses) if addresses.iter().copied().all(self.admits) => Ok(addresses),
            Ok(_) => Err(Refusal::Private(host)),
            Err(cause) => Err(Refusal::Unreachable { host, cause: root_cause(&cause) }),
        }
    }
}

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let (mut guard, host) = (self.clone(), name.as_str().to_owned());
        // The user's own proxy is usually on their own network.
        if guard.proxy.as_ref().is_some_and(|proxy| proxy.is_at(&host)) {
            guard.admits = |_| true;
        }
        Box::pin(async move {
            let addresses = guard.addresses(host).await?.into_iter();
            Ok(Box::new(addresses.map(|address| SocketAddr::new(address, 0))) as Addrs)
        })
    }
}

/// Any header may be a credential, and so may the body, so no request goes to another origin.
fn within_origin(attempt: Attempt<'_>) -> Action {
    let is_same = attempt.previous().iter().all(|url| url.origin() == attempt.url().origin());
    if !is_same {
        let refusal = redirected(attempt.url());
        attempt.error(refusal)
    } else if attempt.previous().len() > MOST_REDIRECTS {
        attempt.stop()
    } else {
        attempt.follow()
    }
}

/// Without the query, which may repeat a key of ours.
pub fn redirected(to: &Url) -> Refusal {
    Refusal::Redirected(format!("{}{}", to.origin().ascii_serialization(), to.path()))
}

/// Whether an address would plainly be refused, judged with no look-up.
pub fn looks_private(url: Url) -> bool {
    url.scheme() == "http" || looks_local(&url)
}

pub(crate) fn looks_local(url: &Url) -> bool {
    let is_local_name = url.domain().is_some_and(|name| {
        let endings = [".localhost", ".local", ".lan", ".internal", ".home.arpa"];
        !name.contains('.') || endings.iter().any(|ending| name.ends_with(ending))
    });
    is_local_name || figures(url).is_some_and(|ip| !is_public(ip))
}

pub fn is_loopback(url: &Url) -> bool {
    url.domain() == Some("localhost") || figures(url).is_some_and(|address| address.is_loopback())
}

pub fn figures(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Domain(_) => None,
        Host::Ipv4(address) => Some(address.into()),
        Host::Ipv6(address) => Some(address.into()),
    }
}

/// The standard library's `is_global` is not stable yet.
fn is_public(address: IpAddr) -> bool {
    let embedded = |high: u16, low: u16| {
        is_public(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)).into())
    };
    match address.to_canonical() {
        IpAddr::V4(address) => {
            let is_reserved = matches!(
                address.octets(),
                [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]
            );
            let is_local = address.is_private() || address.is_loopback() || address.is_link_local();
            !(is_reserved || is_local || address.is_documentation())
        }
        IpAddr::V6(address) => match address.segments() {
            // NAT64 and 6to4 lead to the IPv4 address inside.
            [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => embedded(high, low),
            [0x2001, ..0x200 | 0xdb8, ..] => false,
            [first, ..] => (0x2000..0x3fff).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only text is judged here: nothing is resolved or connected to.
    #[test]
    fn every_spelling_of_a_private_address_is_refused() {
        let check = |host| Guard::new(false).check(&format!("https://{host}/").parse().unwrap());
        let private = "127.0.0.1 127.1 2130706433 0x7f.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 \
            192.168.0.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255 [::1] [::] [fe80::1] \
            [fd00::1] [ff02::1] [::ffff:127.0.0.1] [64:ff9b::10.0.0.1] [2002:c0a8:1::] [2001::1]";
        for host in private.split(' ') {
            assert!(matches!(check(host), Err(Refusal::Private(_))), "{host}");
        }
        for host in ["172.32.0.1", "100.128.0.1", "[2400::1]", "[64:ff9b::172.32.0.1]"] {
            assert!(check(host).is_ok(), "{host}");
        }
    }
}
