use std::sync::Arc;

use jipsa_app::service::{Address, Resident};
use jipsa_app::{App, Environment};
use jipsa_messages::{Lang, Message, Problem, Report, problem};
use jipsa_store::{Home, Settings};
use tauri::{AppHandle, Manager, async_runtime};
use tokio::sync::watch;

/// What the app's parts share.
pub(crate) struct Shell {
    pub(crate) environment: Environment,
    pub(crate) resident: Arc<Resident>,
    /// The service's, whichever process runs it.
    pub(crate) address: watch::Receiver<Address>,
}

impl Shell {
    pub(crate) fn of(app: &AppHandle) -> &Self {
        app.state::<Self>().inner()
    }

    pub(crate) fn home(&self) -> &Home {
        self.resident.home()
    }

    /// Jipsa under the present settings, for a thread that may block.
    pub(crate) fn jipsa(&self) -> Result<Arc<App>, Problem> {
        async_runtime::block_on(self.resident.app())
    }

    pub(crate) fn say(&self, message: &Message) -> String {
        message.render(self.lang())
    }

    pub(crate) fn report(&self, problem: &Problem) -> Report {
        problem.report(self.lang())
    }

    pub(crate) async fn open_link(&self, link: String) -> Result<(), Problem> {
        let jipsa = self.resident.app().await?;
        let opening = async_runtime::spawn_blocking(move || jipsa.open_link(&link));
        opening.await.map_err(|_| problem!(Internal: "service_failed"))?
    }

    fn lang(&self) -> Lang {
        self.environment.lang(Settings::load(self.home()).ok().and_then(|it| it.lang), None)
    }
}
