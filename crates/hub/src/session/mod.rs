//! A live MCP session with one server.

mod call;
mod catalog;
mod clock;
mod desk;
mod library;
mod pending;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use jipsa_toolbox::Toolbox;
use rmcp::model::{ProtocolVersion, ServerPeerInfo};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, RunningService};
use rmcp::transport::Transport;
use rmcp::{Peer, RoleClient, ServiceExt};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};

pub(crate) use self::call::Caller;
pub(crate) use self::catalog::Catalog;
pub(crate) use self::clock::Patience;
use self::desk::Desk;
pub use self::library::Library;
use self::pending::Pending;
use crate::errands::Errands;
use crate::fault::Fault;
use crate::local::Child;
use crate::wire::Wire;

/// How long a server gets for each of the courtesies around the real work.
const BRIEFLY: Duration = Duration::from_secs(2);
/// How often a child that is waited for is looked at.
const PULSE: Duration = Duration::from_millis(250);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Generation {
    /// Up to 2025-11-25, which begins with `initialize`.
    Old,
    /// From 2026-07-28, in which each request stands alone.
    New,
}

pub(crate) struct Session {
    server: String,
    peer: Peer<RoleClient>,
    service: Mutex<RunningService<RoleClient, Arc<Desk>>>,
    desk: Arc<Desk>,
    child: Option<Mutex<Child>>,
    /// Finding it takes three requests, so it is kept until the server announces a change.
    library: Mutex<Option<Vec<Library>>>,
    was_called: AtomicBool,
    /// Its last request went wrong, so the server may be stuck or have forgotten the session.
    is_suspect: AtomicBool,
    cancellations: Errands,
    /// A built-in's own end of the session.
    serving: Errands,
}

impl Session {
    pub(crate) async fn open(
        server: &str,
        transport: impl Transport<RoleClient> + 'static,
        generation: Generation,
    ) -> Result<Self, Fault> {
        let mode = match generation {
            Generation::Old => ClientLifecycleMode::Initialize,
            Generation::New => {
                ClientLifecycleMode::Discover { preferred_versions: vec![ProtocolVersion::LATEST] }
            }
        };
        let desk = Arc::new(Desk::new(generation));
        let service = desk.clone().serve_with_lifecycle(transport, mode).await?;
        Ok(Self {
            server: server.to_owned(),
            peer: service.peer().clone(),
            service: service.into(),
            desk,
            child: None,
            library: Mutex::default(),
            was_called: AtomicBool::new(false),
            is_suspect: AtomicBool::new(false),
            cancellations: Errands::default(),
            serving: Errands::default(),
        })
    }

    pub(crate) async fn of_child(
        server: &str,
        child: Child,
        transport: impl Transport<RoleClient> + 'static,
        generation: Generation,
    ) -> Result<Self, Fault> {
        let child = Mutex::new(child);
        let opened = while_alive(Some(&child), Self::open(server, transport, generation)).await;
        let mut child = child.into_inner();
        match opened {
            Ok(session) => {
                child.note_started();
                Ok(Self { child: Some(child.into()), ..session })
            }
            Err(fault @ Fault::Stopped(_)) => match child.cause_of_death().await.unwrap_or(fault) {
                Fault::Stopped(cause) => Err(Fault::NotStarted(cause)),
                fault => Err(fault),
            },
            Err(fault) => Err(fault),
        }
    }

    pub(crate) async fn of_toolbox(toolbox: Toolbox) -> Result<Self, Fault> {
        let server = toolbox.name().to_owned();
        let (ours, theirs) = tokio::io::duplex(64 * 1024);
        let serving = Errands::default();
        serving.spawn(async move { toolbox.serve(theirs).await.ok()?.waiting().await.ok() });
        let (input, output) = tokio::io::split(ours);
        let wire = Wire::over_pipes(input, output, |_| {});
        Ok(Self { serving, ..Self::open(&server, wire, Generation::Old).await? })
    }

    /// What the server said of itself.
    pub(crate) fn info(&self) -> Option<Arc<ServerPeerInfo>> {
        self.peer.peer_info()
    }

    /// Whether it is worth sending a call. Asking costs a request only after one that went wrong.
    pub(crate) async fn is_sound(&self) -> bool {
        if self.peer.is_transport_closed() || self.child.as_ref().is_some_and(has_died) {
            return false;
        }
        // The newer generation has no ping.
        let method = if self.desk.generation == Generation::Old { "ping" } else { "tools/list" };
        if self.is_suspect.load(Ordering::Relaxed) {
            timeout(BRIEFLY, self.request(method, json!({}))).await.ok();
        }
        !self.is_suspect.load(Ordering::Relaxed)
    }

    /// Has the next call check on the server first.
    pub(crate) fn suspect(&self) {
        self.is_suspect.store(true, Ordering::Relaxed);
    }

    /// Closes the session, and lets a local server end by itself before it is ended.
    pub(crate) async fn close(&self) {
        let close = async {
            self.cancellations.finish(BRIEFLY).await;
            self.service.lock().await.close_with_timeout(BRIEFLY).await.ok();
            self.serving.finish(BRIEFLY).await;
        };
        match &self.child {
            Some(child) => child.lock().await.end_after(close).await,
            None => close.await,
        }
    }

    /// Results stay JSON until they are picked apart, so that one odd part doesn't spoil the rest.
    async fn request(&self, method: &str, params: Value) -> Result<Value, Fault> {
        let mut pending = self.send(method, params).await?;
        self.judge(self.reply(&mut pending).await).await
    }

    async fn reply(&self, pending: &mut Pending<'_>) -> Result<Value, Fault> {
        while_alive(self.child.as_ref(), pending.reply()).await
    }

    async fn send(&self, method: &str, params: Value) -> Result<Pending<'_>, Fault> {
        Ok(Pending::send(&self.peer, method, params, &self.cancellations).await?)
    }

    async fn judge(&self, reply: Result<Value, Fault>) -> Result<Value, Fault> {
        // A child that answers at all is working. Over HTTP, an error may mean a lost session.
        let is_childs_answer = matches!(reply, Err(Fault::Answered(_))) && self.child.is_some();
        self.is_suspect.store(reply.is_err() && !is_childs_answer, Ordering::Relaxed);
        match (reply, &self.child) {
            (Err(fault @ Fault::Stopped(_)), Some(child)) => {
                Err(child.lock().await.cause_of_death().await.unwrap_or(fault))
            }
            (reply, _) => reply,
        }
    }
}

/// Waits for `work`, unless the child that is to do it dies.
async fn while_alive<T>(
    child: Option<&Mutex<Child>>,
    work: impl Future<Output = Result<T, Fault>>,
) -> Result<T, Fault> {
    let death = async {
        while !child.is_some_and(has_died) {
            sleep(PULSE).await;
        }
        // Its last reply may still be on its way.
        sleep(BRIEFLY / 2).await;
    };
    tokio::select! {
        biased;
        outcome = work => outcome,
        () = death, if child.is_some() => Err(rmcp::ServiceError::TransportClosed.into()),
    }
}

fn has_died(child: &Mutex<Child>) -> bool {
    child.try_lock().is_ok_and(|mut child| child.has_died())
}
