//! The video window. It shows a stranger's code, so it gets no commands and none of the page's data.

use std::thread;

use jipsa_app::service::{Cue, Player};
use jipsa_messages::{Problem, message};
use tauri::{AppHandle, Manager, Url};

use crate::shell::Shell;
use crate::window::{self, failed};

const LABEL: &str = "player";

/// From now on, shows the videos that any process of the home is asked to play.
pub(crate) fn listen(app: &AppHandle) -> Result<(), Problem> {
    let (player, app) = (Player::open(Shell::of(app).home())?, app.clone());
    let play = move |cue| show(&app, &cue).inspect_err(|it| tracing::warn!("{it}")).is_ok();
    thread::spawn(move || while player.answer(&play).is_ok() {});
    Ok(())
}

pub(crate) fn show(app: &AppHandle, Cue { video, second }: &Cue) -> Result<(), Problem> {
    let shell = Shell::of(app);
    let page = format!("{}/player", shell.address.borrow().url);
    let url = Url::parse_with_params(&page, [("v", video), ("t", &second.to_string())]);
    let url = url.map_err(failed)?;
    let shown = match app.get_webview_window(LABEL) {
        Some(window) => window.navigate(url).and_then(|()| window::raise(&window)),
        None => window::builder(app, LABEL, url)
            .incognito(true)
            .on_download(|_, _| false)
            .title(shell.say(&message!("app_player")))
            .inner_size(960.0, 540.0)
            .build()
            .and_then(|window| window::raise(&window)),
    };
    shown.map_err(failed)
}
