//! Sets up the video and images toolboxes. None of it touches the disk or the network.

use std::path::PathBuf;
use std::sync::Arc;

use jipsa_messages::{Problem, problem};
use jipsa_models::{Model, Request};
use jipsa_store::Home;
use jipsa_toolbox::Call;
use jipsa_tools_desktop::Host;
use jipsa_tools_files::Whereabouts;
use jipsa_tools_images::{Images, Provider, User};
use jipsa_tools_video::{Player, Videos, Writer, YtDlp};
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

pub(crate) fn images(setup: &Arc<Setup>) -> Arc<Images> {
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
        folder: folder.unwrap_or_else(|| home.data("images")),
        records: home.data("image-records"),
    };
    Images::new(settings, Box::new(Lent(setup.clone())))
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

/// The user's model and keys, looked up only when a tool needs them.
struct Lent(Arc<Setup>);

impl Writer for Lent {
    fn name(&self) -> Result<String, Problem> {
        Ok(self.0.model_choice()?.ok_or(problem!("needs_model"))?.model.to_string())
    }

    fn write(&self, instructions: &str, material: &str, call: &Call) -> Result<String, Problem> {
        let model = self.0.model()?.ok_or(problem!("needs_model"))?;
        let request =
            Request { instructions: instructions.into(), input: material.into(), format: None };
        Ok(call.wait(model.complete(&request))??.text)
    }
}

impl User for Lent {
    fn key(&self, provider: Provider) -> Result<Option<String>, Problem> {
        self.0.key(provider.id().parse()?)
    }

    fn locate(&self, path: &str) -> PathBuf {
        let environment = &self.0.environment;
        Whereabouts { cwd: environment.cwd.clone(), home: environment.user_folder() }.locate(path)
    }
}
