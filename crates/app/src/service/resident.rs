use std::fs;
use std::sync::Arc;
use std::time::Duration;

use jipsa_index::Watch;
use jipsa_messages::{Lang, Problem};
use jipsa_store::Home;
use tokio::sync::Mutex;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::{App, Environment};

/// An [`App`] that stays. It keeps the index current, and is opened anew when `config.toml`
/// changes, so that a new denial or hook counts from the next request.
pub struct Resident {
    environment: Environment,
    home: Home,
    lang: Lang,
    state: Mutex<Opened>,
    retiring: Mutex<JoinSet<()>>,
    closing: CancellationToken,
}

struct Opened {
    app: Arc<App>,
    /// The `config.toml` that it was opened with.
    settings: Option<Vec<u8>>,
    watch: Option<Watch>,
}

impl Resident {
    pub fn open(environment: Environment) -> Result<Self, Problem> {
        let home = environment.home()?;
        let state = Opened::new(&environment, fs::read(home.config_file()).ok())?;
        Ok(Self {
            environment,
            home,
            lang: state.app.lang(),
            state: Mutex::new(state),
            retiring: Mutex::default(),
            closing: CancellationToken::new(),
        })
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    /// Whether it was given a time zone in place of the computer's.
    pub fn has_own_zone(&self) -> bool {
        self.environment.get("TZ").is_some()
    }

    /// The app under the present settings. While they are broken, nothing is served.
    pub async fn app(&self) -> Result<Arc<App>, Problem> {
        let mut state = self.state.lock().await;
        let settings = fs::read(self.home.config_file()).ok();
        if settings != state.settings {
            let newer = Opened::new(&self.environment, settings)?;
            let older = std::mem::replace(&mut *state, newer);
            let mut retiring = self.retiring.lock().await;
            while retiring.try_join_next().is_some() {}
            retiring.spawn(older.retire(self.closing.clone()));
        }
        Ok(state.app.clone())
    }

    /// The language for messages, even while the settings are broken.
    pub async fn lang(&self) -> Lang {
        self.app().await.map_or(self.lang, |app| app.lang())
    }

    /// Stops watching, and ends the servers that were started.
    pub async fn shutdown(&self) {
        self.closing.cancel();
        let mut state = self.state.lock().await;
        state.app.shutdown().await;
        drop(state.watch.take());
        std::mem::take(&mut *self.retiring.lock().await).join_all().await;
    }
}

impl Opened {
    fn new(environment: &Environment, settings: Option<Vec<u8>>) -> Result<Self, Problem> {
        let app = Arc::new(App::open(environment.clone())?);
        app.follow_servers();
        let watch = Some(app.files().watch()?);
        Ok(Self { app, settings, watch })
    }

    /// Ends its servers once no turn is using them.
    async fn retire(self, closing: CancellationToken) {
        let Self { app, watch, .. } = self;
        // Stopping it waits for its threads.
        tokio::task::spawn_blocking(move || drop(watch));
        while Arc::strong_count(&app) > 1 && !closing.is_cancelled() {
            closing.run_until_cancelled(tokio::time::sleep(Duration::from_secs(1))).await;
        }
        app.shutdown().await;
    }
}
