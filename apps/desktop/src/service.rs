//! Runs the home's service, or joins the one that runs and takes over when that ends.

use std::sync::Arc;
use std::time::Duration;

use jipsa_app::Environment;
use jipsa_app::service::{Address, Resident};
use jipsa_messages::Problem;
use jipsa_service::Service;
use tauri::{AppHandle, Manager, async_runtime};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::shell::Shell;

/// How often to look whether a joined service is still there.
const CHECK: Duration = Duration::from_secs(1);

/// The app's part in the service.
pub(crate) struct Attendance {
    stop: CancellationToken,
    stopped: CancellationToken,
}

/// Gives the app its [`Shell`] and its [`Attendance`].
pub(crate) fn start(app: &AppHandle, environment: Environment, port: u16) -> Result<(), Problem> {
    let resident = async_runtime::block_on(async { Resident::open(environment.clone()) })?;
    let resident = Arc::new(resident);
    let (first, own) = find(&resident, port)?;
    let (publisher, address) = watch::channel(first);
    app.manage(Shell { environment, resident: resident.clone(), address });

    let (stop, stopped) = (CancellationToken::new(), CancellationToken::new());
    app.manage(Attendance { stop: stop.clone(), stopped: stopped.clone() });
    // This task never waits for the main thread, which waits for it at the end.
    async_runtime::spawn(async move {
        let _stopped = stopped.drop_guard();
        let own = match own {
            None => stop.run_until_cancelled(stand_by(&resident, port, &publisher)).await,
            own => own,
        };
        if let Some(service) = own
            && let Err(problem) = service.run(stop.cancelled()).await
        {
            tracing::error!("{problem}");
        }
        resident.shutdown().await;
    });
    Ok(())
}

impl Attendance {
    /// Returns once the turns, the watcher and the servers have ended.
    pub(crate) fn end(&self) {
        self.stop.cancel();
        async_runtime::block_on(self.stopped.cancelled());
    }
}

/// The service's address, and the service itself if it falls to this process.
fn find(resident: &Arc<Resident>, port: u16) -> Result<(Address, Option<Service>), Problem> {
    match Service::bind_or_any(resident.clone(), port) {
        Ok(service) => Ok((service.address().clone(), Some(service))),
        Err(problem) => Ok((Address::running(resident.home())?.ok_or(problem)?, None)),
    }
}

/// Follows the service from process to process, until it falls to this one.
async fn stand_by(resident: &Arc<Resident>, port: u16, known: &watch::Sender<Address>) -> Service {
    loop {
        tokio::time::sleep(CHECK).await;
        let found = find(resident, port).inspect_err(|problem| tracing::warn!("{problem}"));
        let Ok((address, own)) = found else { continue };
        if known.borrow().url != address.url {
            known.send_replace(address);
        }
        if let Some(service) = own {
            return service;
        }
    }
}
