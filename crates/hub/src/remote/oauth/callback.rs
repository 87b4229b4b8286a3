//! The loopback address that the browser comes back to.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use jipsa_fetch::guard::{figures, is_loopback};
use jipsa_messages::problem;
use tiny_http::{Request, Response, Server};
use tokio::sync::mpsc;
use url::Url;

use crate::fault::Fault;

const PATIENCE: Duration = Duration::from_secs(5 * 60);

pub(super) struct Callback {
    pub(super) uri: String,
    server: Arc<Server>,
    requests: mpsc::Receiver<Request>,
}

/// The browser's request, which waits for its page.
pub(super) struct Visit {
    pub(super) url: Url,
    request: Request,
}

impl Callback {
    /// Listens at the address that the issuer knows, or else on any free port.
    pub(super) fn listen(registered: Option<&str>) -> Result<Self, Fault> {
        let loopback = Ipv4Addr::LOCALHOST.into();
        let address = match registered.map(Url::parse) {
            None => SocketAddr::new(loopback, 0),
            Some(Ok(url)) if url.scheme() == "http" && is_loopback(&url) => {
                SocketAddr::new(figures(&url).unwrap_or(loopback), url.port().unwrap_or(80))
            }
            Some(_) => return Err(problem!(Invalid: "login_redirect_invalid").into()),
        };
        let unavailable = |cause| Fault::SignIn(format!("{address}: {cause}"));
        let server = Arc::new(Server::http(address).map_err(unavailable)?);
        let own = format!("http://{}/callback", server.server_addr());

        let (arrivals, requests) = mpsc::channel(1);
        let listening = server.clone();
        std::thread::spawn(move || {
            listening.incoming_requests().all(|request| arrivals.blocking_send(request).is_ok())
        });
        Ok(Self { uri: registered.map_or(own, String::from), server, requests })
    }

    /// Waits for the visit that carries `state`. Any page may send the browser here without it.
    pub(super) async fn wait(&mut self, state: Option<String>) -> Result<Visit, Fault> {
        let arrival = async {
            while let Some(request) = self.requests.recv().await {
                match Url::parse(&self.uri).and_then(|base| base.join(request.url())) {
                    Ok(url) if query(&url, "state") == state => {
                        return Some(Visit { url, request });
                    }
                    _ => drop(request.respond(Response::empty(404))),
                }
            }
            None
        };
        let visit = tokio::time::timeout(PATIENCE, arrival).await.ok().flatten();
        visit.ok_or_else(|| problem!("login_abandoned", minutes = PATIENCE.as_secs() / 60).into())
    }
}

impl Drop for Callback {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl Visit {
    pub(super) fn answer(self, words: &str) {
        // The user may have closed the tab already.
        self.request.respond(Response::from_string(words)).ok();
    }
}

pub(super) fn query(url: &Url, name: &str) -> Option<String> {
    url.query_pairs().find(|(own, _)| own == name).map(|(_, value)| value.into_owned())
}
