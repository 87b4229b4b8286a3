//! All that the page may ask of the app: `window.jipsaShell`.

mod commands;

use std::path::PathBuf;

use jipsa_app::service::{Address, Cue};
use jipsa_messages::{Report, message};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tauri::ipc::{CapabilityBuilder, Invoke};
use tauri::{AppHandle, Manager, WebviewWindow, command};

use self::commands::COMMANDS;
use crate::pages::Page;
use crate::shell::Shell;
use crate::{notice, player};

pub(crate) const SCRIPT: &str = include_str!("script.js");

pub(crate) fn handler() -> impl Fn(Invoke) -> bool {
    tauri::generate_handler![pick_folder, play, open_link, needs_answer, hide_widget, open_main]
}

/// Allows the commands, and nothing of Tauri's own, to this service's pages in their two windows.
pub(crate) fn admit(app: &AppHandle, service: &Address) -> tauri::Result<()> {
    let capability = CapabilityBuilder::new(&service.url)
        .local(false)
        .remote(service.url.clone())
        .windows(Page::ALL.map(Page::label));
    let permissions = COMMANDS.iter().map(|name| format!("allow-{}", name.replace('_', "-")));
    app.add_capability(permissions.fold(capability, CapabilityBuilder::permission))
}

#[command]
async fn pick_folder(window: WebviewWindow) -> Option<PathBuf> {
    rfd::AsyncFileDialog::new().set_parent(&window).pick_folder().await.map(PathBuf::from)
}

/// Not on the main thread, where making a window would deadlock on Windows.
#[command(async)]
fn play(app: AppHandle, video: String, t: f64) -> Result<(), Report> {
    let cue = Cue { video, second: t as u64 };
    player::show(&app, &cue).map_err(|problem| Shell::of(&app).report(&problem))
}

#[command]
async fn open_link(app: AppHandle, url: String) -> Result<(), Report> {
    let shell = Shell::of(&app);
    shell.open_link(url).await.map_err(|problem| shell.report(&problem))
}

#[command]
fn needs_answer(app: AppHandle, window: WebviewWindow, text: String) {
    let page = Page::ALL.into_iter().find(|page| page.label() == window.label());
    if let Some(page) = page.filter(|page| !page.is_in_use(&app)) {
        notice::show(&app, page, &message!("app_needs_answer"), &text);
    }
}

#[command]
fn hide_widget(app: AppHandle) {
    Page::Widget.hide(&app);
}

#[command]
fn open_main(app: AppHandle, conversation: Option<String>) {
    if let Some(name) = conversation {
        // Encoded, a name holds nothing that could end the string.
        let name = utf8_percent_encode(&name, NON_ALPHANUMERIC);
        Page::Main.with(&app, |window| window.eval(format!("location.hash = '#/c/{name}'")));
    }
    Page::Main.raise(&app);
}
