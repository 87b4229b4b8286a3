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
use jipsa_app::schedule::{Background, Role, Scheduler};
use jipsa_app::service::{Address, Claim, Resident, Sessions};
use jipsa_messages::{Cure, Problem, problem};
use tokio::runtime::Handle;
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
    is_background: bool,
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
        Ok(Self { resident, listener, address, sessions, is_background: false, _claim: claim })
    }

    /// The page finds the service at any port, so for it a taken one is no reason to fail.
    pub fn bind_or_any(resident: Arc<Resident>, port: u16) -> Result<Self, Problem> {
        match Self::bind(resident.clone(), port) {
            Err(problem) if problem.cure() == Some(&Cure::ChoosePort) => Self::bind(resident, 0),
            other => other,
        }
    }

    /// One that nobody started by hand, which ends by itself once it is not needed.
    pub fn bind_in_background(resident: Arc<Resident>, port: u16) -> Result<Self, Problem> {
        Background::of(resident.home()).enter()?;
        Ok(Self { is_background: true, ..Self::bind_or_any(resident, port)? })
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

        let resident = self.resident.clone();
        let app = move || Handle::current().block_on(resident.app());
        let follows_zone = !(self.is_background && self.resident.has_own_zone());
        let role = Role::Service { follows_zone };
        let scheduler = Arc::new(Scheduler::start(self.resident.home(), role, app));

        let guard = Arc::new(Guard::new(self.resident.home(), self.sessions.clone(), port));
        let router = mcp::over_http(self.resident.clone(), closing.clone())
            .merge(api::router(
                self.resident.clone(),
                self.sessions,
                turns.clone(),
                scheduler.clone(),
            ))
            .merge(page::router(self.resident.clone()))
            .layer(middleware::from_fn_with_state(rest.clone(), rest::after_request))
            .layer(middleware::from_fn_with_state(guard, guard::admit))
            .layer(middleware::from_fn_with_state(self.resident.clone(), failure::put_into_words));
        let serving = axum::serve(listener, router);
        let serving = serving.with_graceful_shutdown(closing.clone().cancelled_owned());
        let serving = tokio::spawn(serving.into_future());

        let background = Background::of(self.resident.home());
        tokio::select! {
            () = stop => {}
            () = rest.keep() => {}
            () = background.until_needless(&scheduler), if self.is_background => {}
        }
        closing.cancel();
        scheduler.stop().await;
        turns.ended().await;
        tokio::time::timeout(PARTING_PATIENCE, serving).await.ok();
        Ok(())
    }
}
