//! Requests to stop. Once one is awaited, it no longer ends the process by itself.

use std::future::pending;

/// Ctrl-C.
pub async fn interrupt() {
    if tokio::signal::ctrl_c().await.is_err() {
        pending().await
    }
}

/// Ctrl-C, or another program's request that this one end. For work that the process ends with.
pub async fn any() {
    tokio::select! {
        () = interrupt() => {}
        Some(()) = termination() => {}
    }
}

#[cfg(unix)]
async fn termination() -> Option<()> {
    use tokio::signal::unix::{SignalKind, signal};
    signal(SignalKind::terminate()).ok()?.recv().await
}

#[cfg(windows)]
async fn termination() -> Option<()> {
    tokio::signal::windows::ctrl_close().ok()?.recv().await
}
