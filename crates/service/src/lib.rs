//! The toolboxes as an MCP server, and the local service with `/mcp`, `/api` and the page.

mod api;
mod failure;
mod guard;
mod mcp;
mod page;
mod rest;
mod turns;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::middleware;
use axum::serve::ListenerExt;
use jipsa_app::service::{Address, Claim, Resident, Sessions};
use jipsa_messages::{Cure, Problem, problem};
use tokio_util::sync::CancellationToken;

use crate::guard::Guard;
pub use crate::mcp::serve_stdio;
use crate::rest::Rest;
use crate::turns::Turns;

/// How long clients get to read their last events.
const PARTING_PATIENCE: Duration = Duration::from_secs(2);

/// A home's one service, bound to its port.
pub struct Service {
    resident: Arc<Resident>,
    listener: TcpListener,
    address: Address,
    sessions: Arc<Sessions>,
    _claim: Claim,
}

impl Service {
    /// Port 0 is any free one.
    pub fn bind(resident: Arc<Resident>, port: u16) -> Result<Self, Problem> {
        let bind = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            let port = listener.local_addr()?.port();
            let sessions = Arc::new(Sessions::new(resident.home(), port));
            Ok(((listener, sessions), Address::of_port(port)))
        };
        let explain = |cause: std::io::Error| match cause.kind() {
            ErrorKind::AddrInUse => problem!("port_taken", port = port),
            _ => problem!("port_failed", port = port, cause = cause),
        };
        let (claim, (listener, sessions), address) = Claim::take(resident.home(), || {
            bind().map_err(|it| explain(it).with_cure(Cure::ChoosePort))
        })?;
        Ok(Self { resident, listener, address, sessions, _claim: claim })
    }

    /// The page finds the service at any port, so for it a taken one is no reason to fail.
    pub fn bind_or_any(resident: Arc<Resident>, port: u16) -> Result<Self, Problem> {
        match Self::bind(resident.clone(), port) {
            Err(problem) if problem.cure() == Some(&Cure::ChoosePort) => Self::bind(resident, 0),
            other => other,
        }
    }

    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Serves until `stop`. Then it takes no more requests, and ends each turn with its `done`.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), Problem> {
        let failed = |cause| problem!("cannot_start", cause = cause);
        let port = self.listener.local_addr().map_err(failed)?.port();
        let listener = tokio::net::TcpListener::from_std(self.listener).map_err(failed)?;
        // Otherwise each event waits for the one before to be acknowledged, which takes 40 ms.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        let (closing, rest) = (CancellationToken::new(), Rest::default());
        let turns = Arc::new(Turns::new(closing.clone(), rest.clone()));

        // No upload from before can still be on its way into a turn.
        let app = self.resident.app().await;
        if let Err(problem) = app.and_then(|app| app.remove_unsent_pictures(Duration::ZERO)) {
            tracing::warn!(%problem, "unsent pictures were not removed");
        }

        let guard = Arc::new(Guard::new(self.resident.home(), self.sessions.clone(), port));
        let router = mcp::over_http(self.resident.clone(), closing.clone())
            .merge(api::router(self.resident.clone(), self.sessions, turns.clone()))
            .merge(page::router(self.resident.clone()))
            .layer(middleware::from_fn_with_state(rest.clone(), rest::after_request))
            .layer(middleware::from_fn_with_state(guard, guard::admit))
            .layer(middleware::from_fn_with_state(self.resident.clone(), failure::put_into_words));
        let serving = axum::serve(listener, router);
        let serving = serving.with_graceful_shutdown(closing.clone().cancelled_owned());
        let serving = tokio::spawn(serving.into_future());

        tokio::select! { () = stop => {}, () = rest.keep() => {} }
        closing.cancel();
        turns.ended().await;
        tokio::time::timeout(PARTING_PATIENCE, serving).await.ok();
        Ok(())
    }
}
