//! Sets up the index and the files toolbox. None of it touches the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jipsa_embed::{Cache, Embedder, Model, Priority, Source};
use jipsa_extract::Limits;
use jipsa_index::{Embedding, Index, Ocr};
use jipsa_messages::{Problem, problem};
use jipsa_store::{Home, Settings};
use jipsa_tools_desktop::Host;
use jipsa_tools_files::{Desk, Files, Whereabouts};

use crate::{App, Environment, Worker};

/// How long the embedding model stays in memory after a search.
const MODEL_IDLE: Duration = Duration::from_secs(60);

impl App {
    /// The embedding model and an embedder for it, if it has been downloaded already.
    pub fn embedder(&self) -> Option<(Model, Embedder)> {
        let embedding =
            embedding(&self.setup.home, &self.setup.environment, &self.setup.settings).ok()??;
        let model = embedding.cached_model()?;
        Some((model.clone(), embedding.embedder(model).with_priority(Priority::Interactive)))
    }
}

pub(crate) fn open_index(
    home: &Home,
    environment: &Environment,
    settings: &Settings,
) -> Result<Index, Problem> {
    Ok(Index::open(jipsa_index::Settings {
        folder: home.data("index"),
        private: home.folders().map(Path::to_owned).into(),
        user_folder: environment.user_folder(),
        extractor: Worker::Extract.command(&environment.executable),
        limits: Limits::default(),
        language: environment.text_language(settings.lang).to_owned(),
        embedding: embedding(home, environment, settings)?,
        ocr: ocr(home, environment, settings)?,
    }))
}

pub(crate) fn open(
    index: Index,
    desktop: Option<Arc<Host>>,
    environment: &Environment,
) -> Arc<Files> {
    let whereabouts = Whereabouts { cwd: environment.cwd.clone(), home: environment.user_folder() };
    Files::new(index, Box::new(Desktop(desktop)), whereabouts)
}

fn embedding(
    home: &Home,
    environment: &Environment,
    settings: &Settings,
) -> Result<Option<Embedding>, Problem> {
    Ok(model_source(home, environment, settings)?.map(|source| Embedding {
        worker: Worker::Embed.command(&environment.executable),
        former: jipsa_embed::former_source(&source),
        source,
        should_rest: jipsa_platform::power::is_on_battery,
        cache: cache(environment),
        idle: MODEL_IDLE,
    }))
}

fn model_source(
    home: &Home,
    environment: &Environment,
    settings: &Settings,
) -> Result<Option<Source>, Problem> {
    match model_setting(home, environment, "JIPSA_EMBEDDING_MODEL", &settings.embedding_model) {
        None => Ok(Some(jipsa_embed::default_source())),
        Some(("none", _)) => Ok(None),
        Some((setting, base)) => match jipsa_embed::parse_source(setting) {
            Ok(source) => Ok(Some(source.starting_from(base))),
            Err(_) => Err(problem!(Invalid: "embedding_model_invalid", value = setting)),
        },
    }
}

fn ocr(
    home: &Home,
    environment: &Environment,
    settings: &Settings,
) -> Result<Option<Ocr>, Problem> {
    let source = match model_setting(home, environment, "JIPSA_OCR_MODEL", &settings.ocr_model) {
        None => None,
        Some(("none", _)) => return Ok(None),
        Some((setting, base)) => match setting.parse::<Source>() {
            Ok(source) => Some(source.starting_from(base)),
            Err(_) => return Err(problem!(Invalid: "ocr_model_invalid", value = setting)),
        },
    };
    Ok(Some(Ocr {
        source,
        cache: cache(environment),
        reads_photos: settings.read_photos.unwrap_or_default(),
        should_rest: jipsa_platform::power::is_on_battery,
    }))
}

/// What a model is set to, and where it was named: in the working folder, or that of the settings.
fn model_setting<'a>(
    home: &'a Home,
    environment: &'a Environment,
    variable: &str,
    configured: &'a Option<String>,
) -> Option<(&'a str, &'a Path)> {
    let [settings_folder, _] = home.folders();
    let chosen = environment.get(variable).map(|it| (it, environment.cwd.as_path()));
    chosen.or(configured.as_deref().map(|it| (it, settings_folder)))
}

fn cache(environment: &Environment) -> Cache {
    Cache::from_vars(|name| environment.get(name).map(Into::into))
}

/// The desktop toolbox, on a system that has one.
struct Desktop(Option<Arc<Host>>);

impl Desktop {
    fn host(&self) -> Result<&Host, Problem> {
        self.0.as_deref().ok_or(problem!("desktop_unsupported"))
    }
}

impl Desk for Desktop {
    fn is_known_folder(&self, name: &str) -> bool {
        Host::is_known_folder(name)
    }

    fn known_folder(&self, name: &str) -> Option<PathBuf> {
        self.0.as_ref()?.known_folder(name)
    }

    fn find_folder(&self, name: &str) -> Result<PathBuf, Problem> {
        self.0
            .as_ref()
            .ok_or_else(|| problem!(NotFound: "folder_not_found", name = name))?
            .folder(name)
    }

    fn program(&self, name: &str) -> Result<String, Problem> {
        self.host()?.program(name)
    }

    fn open(&self, path: &Path, with: Option<&str>) -> Result<(), Problem> {
        self.host()?.open_file(path, with)
    }

    fn reveal(&self, path: &Path) -> Result<(), Problem> {
        self.host()?.reveal_file(path)
    }
}
