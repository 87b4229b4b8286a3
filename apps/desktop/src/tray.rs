//! The tray's menu, which a thread keeps current: no system tells when it is about to open.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use jipsa_index::Pause;
use jipsa_messages::{Cure, Message, Problem, message, problem};
use tauri::menu::{CheckMenuItem, MenuBuilder, MenuId, MenuItem};
use tauri::tray::TrayIconBuilder;
use tauri::{AppHandle, Wry};
use tauri_plugin_autostart::ManagerExt;

use crate::notice;
use crate::pages::Page;
use crate::shell::Shell;

const REFRESH: Duration = Duration::from_secs(10);

struct Tray {
    app: AppHandle,
    open: MenuItem<Wry>,
    widget: MenuItem<Wry>,
    state: MenuItem<Wry>,
    pause: CheckMenuItem<Wry>,
    at_login: CheckMenuItem<Wry>,
    quit: MenuItem<Wry>,
    paused: Option<Pause>,
}

pub(crate) fn start(app: &AppHandle) -> tauri::Result<()> {
    let item = |id, is_enabled| MenuItem::with_id(app, id, "", is_enabled, None::<&str>);
    let switch = |id| CheckMenuItem::with_id(app, id, "", true, false, None::<&str>);
    let tray = Tray {
        app: app.clone(),
        open: item("open", true)?,
        widget: item("widget", true)?,
        state: item("state", false)?,
        pause: switch("pause")?,
        at_login: switch("at_login")?,
        quit: item("quit", true)?,
        paused: None,
    };
    // Only so that the menu names the keys. Bad ones are reported when they are registered.
    let hotkey = Shell::of(app).jipsa().ok().and_then(|jipsa| jipsa.hotkey());
    tray.widget.set_accelerator(hotkey).ok();
    let menu = MenuBuilder::new(app)
        .items(&[&tray.open, &tray.widget])
        .separator()
        .items(&[&tray.state, &tray.pause])
        .separator()
        .items(&[&tray.at_login, &tray.quit])
        .build()?;

    let (switches, flipped) = mpsc::channel();
    let mut icon = TrayIconBuilder::with_id("jipsa").tooltip("Jipsa").menu(&menu);
    if let Some(image) = app.default_window_icon() {
        icon = icon.icon(image.clone());
    }
    let icon = icon.on_menu_event(move |app, click| match click.id.as_ref() {
        "open" => Page::Main.raise(app),
        "widget" => Page::Widget.raise(app),
        "quit" => app.exit(0),
        _ => drop(switches.send(click.id)),
    });
    icon.build(app)?;
    thread::spawn(move || tray.run(&flipped));
    Ok(())
}

impl Tray {
    fn run(mut self, flipped: &Receiver<MenuId>) {
        // The menu can't be reached once the app is ending.
        while self.refresh().is_ok() {
            let outcome = match flipped.recv_timeout(REFRESH) {
                Ok(id) if id == self.pause.id() => self.flip_pause(),
                Ok(id) if id == self.at_login.id() => self.flip_at_login(),
                _ => Ok(()),
            };
            outcome.unwrap_or_else(|problem| notice::complain(&self.app, &problem));
        }
    }

    fn refresh(&self) -> tauri::Result<()> {
        let shell = Shell::of(&self.app);
        self.open.set_text(shell.say(&message!("app_open")))?;
        self.widget.set_text(shell.say(&message!("app_widget")))?;
        self.pause.set_text(shell.say(&message!("app_pause")))?;
        self.pause.set_checked(self.paused.is_some())?;
        self.at_login.set_text(shell.say(&message!("app_at_login")))?;
        self.at_login.set_checked(self.starts_at_login())?;
        self.quit.set_text(shell.say(&message!("app_quit")))?;
        let state = self.index_state().map(|state| shell.say(&state));
        let state = state.unwrap_or_else(|problem| shell.report(&problem).message);
        // A single ampersand would mark a shortcut.
        self.state.set_text(state.replace('&', "&&"))
    }

    fn index_state(&self) -> Result<Message, Problem> {
        if self.paused.is_some() {
            return Ok(message!("app_paused"));
        }
        let folders = Shell::of(&self.app).jipsa()?.files().progress()?;
        let count: usize = folders.iter().map(|folder| folder.files).sum();
        Ok(if folders.is_empty() {
            message!("doctor_no_folders").with_cure(Cure::AddFolder { path: None })
        } else if folders.iter().any(|folder| folder.blockage().is_some()) {
            message!("folder_blocked", count = count)
        } else if !folders.iter().any(|folder| folder.is_under_way()) {
            message!("doctor_index", count = count)
        } else {
            message!("app_indexing", count = count)
        })
    }

    fn flip_pause(&mut self) -> Result<(), Problem> {
        if self.paused.take().is_none() {
            self.paused = Some(Shell::of(&self.app).jipsa()?.files().pause()?);
        }
        Ok(())
    }

    fn starts_at_login(&self) -> bool {
        self.app.autolaunch().is_enabled().unwrap_or(false)
    }

    fn flip_at_login(&self) -> Result<(), Problem> {
        let entry = self.app.autolaunch();
        let changed = if self.starts_at_login() { entry.disable() } else { entry.enable() };
        changed.map_err(|cause| problem!("app_at_login_failed", cause = cause))
    }
}
