//! What every window of the app has in common.

use std::fmt::Display;
use std::thread;
use std::time::Duration;

use jipsa_messages::{Problem, problem};
use tauri::webview::NewWindowResponse;
use tauri::{AppHandle, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, Wry, async_runtime};

use crate::notice;
use crate::shell::Shell;

const FOCUS_TRIES: u32 = 10;
const FOCUS_PAUSE: Duration = Duration::from_millis(50);

pub(crate) type Builder<'a> = WebviewWindowBuilder<'a, Wry, AppHandle>;

/// A window that keeps its data in the home, and leaves further windows to the user's browser.
pub(crate) fn builder<'a>(app: &'a AppHandle, label: &str, url: Url) -> Builder<'a> {
    let opener = app.clone();
    Builder::new(app, label, WebviewUrl::External(url))
        .data_directory(Shell::of(app).home().data("webview"))
        .center()
        .prevent_overflow()
        .on_new_window(move |url, _| {
            let app = opener.clone();
            async_runtime::spawn(async move {
                if let Err(problem) = Shell::of(&app).open_link(url.into()).await {
                    notice::complain(&app, &problem);
                }
            });
            NewWindowResponse::Deny
        })
}

pub(crate) fn raise(window: &WebviewWindow) -> tauri::Result<()> {
    window.show()?;
    window.unminimize()?;
    // On Linux, those two are only queued, and a window that isn't shown yet gets no focus.
    let window = window.clone();
    thread::spawn(move || {
        for _ in 0..FOCUS_TRIES {
            if window.is_focused().unwrap_or(true) || window.set_focus().is_err() {
                break;
            }
            thread::sleep(FOCUS_PAUSE);
        }
    });
    Ok(())
}

pub(crate) fn failed(cause: impl Display) -> Problem {
    problem!("app_window_failed", cause = cause)
}
