//! The real app on a headless desktop, used by keyboard and mouse, and watched from outside.

mod desk;
mod lifecycle;
mod player;
mod tray;
mod widget;

use std::panic;
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use self::desk::Desk;
use crate::prepare;
use crate::shell::{build, workspace};

type Scene = fn(&mut Desk);

const SCENES: &[(&str, Scene)] = &[
    ("hotkey", widget::the_hotkey_raises_a_widget_that_stays_above_what_it_launches),
    ("question", widget::a_hidden_question_is_notified),
    ("player", player::another_process_raises_a_player_that_has_no_rights),
    ("tray", tray::the_tray_shows_and_pauses_the_index_and_starts_at_login),
    ("takeover", lifecycle::a_joined_service_is_taken_over),
    ("quit", lifecycle::quitting_leaves_no_child),
    ("settings", lifecycle::bad_settings_are_explained),
];

#[derive(Args)]
pub(crate) struct App {
    /// Run only the scenes whose names hold this.
    #[arg(default_value = "")]
    filter: String,
    /// Run this `jipsa-desktop` and the `jipsa` beside it, in place of building them.
    #[arg(long, value_name = "PATH")]
    app: Option<PathBuf>,
}

impl App {
    pub(crate) fn run(self) -> Result<()> {
        prepare::app()?;
        let both = ["-p", "jipsa", "-p", "jipsa-desktop"];
        let app = self.app.map_or_else(|| build(&both), |app| Ok(path::absolute(app)?))?;
        let screenshots = workspace().join("target/screenshots");
        std::fs::create_dir_all(&screenshots)?;

        let mut failed = Vec::new();
        for (name, scene) in SCENES.iter().filter(|(name, _)| name.contains(&self.filter)) {
            let mut desk = Desk::new(app.with_file_name("jipsa-desktop"), screenshots.clone());
            if panic::catch_unwind(panic::AssertUnwindSafe(|| scene(&mut desk))).is_ok() {
                println!("{name}: ok");
            } else {
                desk.screenshot(&format!("{name}-failed"));
                failed.push(*name);
            }
        }
        println!("The screenshots are in {}.", screenshots.display());
        ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
        Ok(())
    }
}
