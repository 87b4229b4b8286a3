use std::fs;
use std::sync::Arc;

use futures::future::join_all;
use jipsa_index::Watch;
use jipsa_messages::{Lang, Problem};
use jipsa_store::Home;
use tokio::sync::Mutex;

use crate::{App, Environment};

/// An [`App`] that stays. It keeps the index current, and is opened anew when `config.toml`
/// changes, so that a new denial or hook counts from the next request.
pub struct Resident {
    environment: Environment,
    home: Home,
    lang: Lang,
    state: Mutex<State>,
}

struct State {
    app: Arc<App>,
    /// The `config.toml` that it was opened with.
    settings: Option<Vec<u8>>,
    watch: Option<Watch>,
    /// Earlier ones, whose servers a turn may still be using.
    replaced: Vec<Arc<App>>,
}

impl Resident {
    pub fn open(environment: Environment) -> Result<Self, Problem> {
        let home = environment.home()?;
        let state = State::open(&environment, fs::read(home.config_file()).ok())?;
        Ok(Self { environment, home, lang: state.app.lang(), state: Mutex::new(state) })
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    /// The app under the present settings. While they are broken, nothing is served.
    pub async fn app(&self) -> Result<Arc<App>, Problem> {
        let mut state = self.state.lock().await;
        let settings = fs::read(self.home.config_file()).ok();
        if settings != state.settings {
            let newer = State::open(&self.environment, settings)?;
            let State { app, watch, replaced, .. } = std::mem::replace(&mut *state, newer);
            state.replaced = replaced.into_iter().chain([app]).collect();
            // Stopping it waits for its threads.
            tokio::task::spawn_blocking(move || drop(watch));
        }
        let unused = state.replaced.extract_if(.., |app| Arc::strong_count(app) == 1);
        for app in unused.collect::<Vec<_>>() {
            app.shutdown().await;
        }
        Ok(state.app.clone())
    }

    /// The language for messages, even while the settings are broken.
    pub async fn lang(&self) -> Lang {
        self.app().await.map_or(self.lang, |app| app.lang())
    }

    /// Stops watching, and ends the servers that were started.
    pub async fn shutdown(&self) {
        let mut state = self.state.lock().await;
        join_all(state.replaced.iter().chain([&state.app]).map(|app| app.shutdown())).await;
        drop(state.watch.take());
    }
}

impl State {
    fn open(environment: &Environment, settings: Option<Vec<u8>>) -> Result<Self, Problem> {
        let app = Arc::new(App::open(environment.clone())?);
        app.follow_servers();
        let watch = Some(app.files().watch()?);
        Ok(Self { app, settings, watch, replaced: Vec::new() })
    }
}
