//! Sets up the video and images toolboxes. None of it touches the disk or the network.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jipsa_messages::{Cure, Problem, problem};
use jipsa_models::{Client, Model, Reply, Request};
use jipsa_store::{Home, file};
use jipsa_toolbox::Call;
use jipsa_tools_desktop::Host;
use jipsa_tools_files::{Files, Whereabouts};
use jipsa_tools_images::{Images, Provider, User};
use jipsa_tools_video::{Player, Videos, Writer, Written, YtDlp};
use url::Url;

use crate::App;
use crate::model::Setup;
use crate::service::Cue;

impl App {
    /// The address of YouTube's own player, at a second of a video.
    pub fn embed_url(&self, video: &str, start: u64) -> Result<Url, Problem> {
        let origin = self.setup.text("JIPSA_YOUTUBE_URL", &self.setup.settings.youtube_url);
        Videos::embed_url(video, start, origin.as_deref())
    }
}

pub(crate) fn videos(setup: &Arc<Setup>, desktop: Option<Arc<Host>>) -> Arc<Videos> {
    let Setup { environment, settings, home, .. } = &**setup;
    let origin = setup.text("JIPSA_YOUTUBE_URL", &settings.youtube_url);
    let program = setup.text("JIPSA_YTDLP", &settings.ytdlp);
    // yt-dlp would go to the real YouTube, which whoever named another origin did not expect.
    let is_wanted = program.as_ref().map_or(origin.is_none(), |program| program != "none");
    let (_, variables) = environment.split_secrets();
    let settings = jipsa_tools_video::Settings {
        origin,
        clients: settings.youtube_clients.clone(),
        players: settings.youtube_players.clone(),
        fallback: is_wanted.then(|| YtDlp { program: program.map(PathBuf::from), variables }),
        cache: home.data("video-cache"),
    };
    let screen = Screen { home: home.clone(), desktop };
    Videos::new(settings, Box::new(screen), Box::new(Lent(setup.clone())))
}

pub(crate) fn images(setup: &Arc<Setup>, files: Arc<Files>) -> Arc<Images> {
    let Setup { environment, settings, home, .. } = &**setup;
    // A relative folder starts from where it was named: the working folder, or that of the settings.
    let [settings_folder, _] = home.folders();
    let chosen = environment.get("JIPSA_IMAGE_DIR").map(|it| (it, environment.cwd.as_path()));
    let named = chosen.or(settings.image_dir.as_deref().map(|it| (it, settings_folder)));
    let folder = named.map(|(folder, base)| {
        Whereabouts { cwd: base.to_owned(), home: environment.user_folder() }.locate(folder)
    });
    let settings = jipsa_tools_images::Settings {
        model: setup.text("JIPSA_IMAGE_MODEL", &settings.image_model),
        origin: setup.text("JIPSA_IMAGE_URL", &settings.image_url),
        keep_drawings: settings.keeps_drawings(),
        folder: folder.unwrap_or_else(|| home.data("images")),
        records: home.data("image-records"),
    };
    Images::new(settings, Box::new(ImageUser { setup: setup.clone(), files }))
}

/// The running app's player, or else the browser.
struct Screen {
    home: Home,
    desktop: Option<Arc<Host>>,
}

impl Player for Screen {
    fn play(&self, video: &str, second: u64, url: &str) -> Result<(), Problem> {
        let cue = Cue { video: video.to_owned(), second };
        if cue.hand_over(&self.home) {
            return Ok(());
        }
        self.desktop.as_ref().ok_or(problem!("desktop_unsupported"))?.browse(url)
    }
}

/// The user's model, looked up only when a tool needs it.
pub(crate) struct Lent(pub(crate) Arc<Setup>);

impl Lent {
    pub(crate) fn client(&self) -> Result<Arc<Client>, Problem> {
        self.0.model()?.ok_or(problem!(NeedsModel: "needs_model").with_cure(Cure::SetUpModel))
    }
}

impl Writer for Lent {
    fn name(&self) -> Result<String, Problem> {
        Ok(self.client()?.model().to_string())
    }

    fn write(&self, instructions: &str, material: &str, call: &Call) -> Result<Written, Problem> {
        let request =
            Request { instructions: instructions.into(), input: material.into(), format: None };
        let Reply { text, cut, .. } = call.wait(self.client()?.complete(&request))??;
        Ok(Written { text, cut })
    }
}

/// The user's keys and files, as the image tools see them.
struct ImageUser {
    setup: Arc<Setup>,
    files: Arc<Files>,
}

impl User for ImageUser {
    fn key(&self, provider: Provider, url: &Url) -> Result<Option<String>, Problem> {
        self.setup.key(&self.setup.image_endpoint(provider.id().parse()?, url))
    }

    fn locate(&self, path: &str) -> PathBuf {
        let environment = &self.setup.environment;
        Whereabouts { cwd: environment.cwd.clone(), home: environment.user_folder() }.locate(path)
    }

    /// Jipsa's own folder is private, but for the pictures that were dropped or drawn there.
    fn refuse_private(&self, path: &Path) -> Result<(), Problem> {
        let real = path.canonicalize().map_err(|cause| file::unreadable(path, cause))?;
        let is_within = |name| {
            self.setup.home.data(name).canonicalize().is_ok_and(|folder| real.starts_with(folder))
        };
        if is_within("received") || is_within("images") {
            return Ok(());
        }
        self.files.refuse_private(path).map(drop)
    }
}
