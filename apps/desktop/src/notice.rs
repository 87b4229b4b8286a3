//! Telling the user something when no window is before them.

use jipsa_messages::{Message, Problem, Report};
use rfd::{AsyncMessageDialog, MessageLevel};
use tauri::{AppHandle, async_runtime};
use tauri_plugin_notification::NotificationExt;

use crate::pages::Page;
use crate::shell::Shell;

/// Has a click on a notification raise the window that it is about.
pub(crate) fn listen(app: &AppHandle) {
    let raiser = app.clone();
    log(app.notification().on_action(move |click| {
        let about = click.notification().and_then(|it| it.group());
        let page = Page::ALL.into_iter().find(|page| about == Some(page.label()));
        if let Some(page) = page.filter(|_| click.action_id() == "tap") {
            page.raise(&raiser);
        }
    }));
}

pub(crate) fn show(app: &AppHandle, about: Page, title: &Message, text: &str) {
    send(app, about, &Shell::of(app).say(title), text);
}

pub(crate) fn complain(app: &AppHandle, problem: &Problem) {
    let report = Shell::of(app).report(problem).to_string();
    tracing::warn!("{report}");
    send(app, Page::Main, "Jipsa", &report);
}

/// Says why the app can't start, and then ends it.
pub(crate) fn last_words(app: &AppHandle, report: &Report) {
    tracing::error!("{report}");
    let dialog = AsyncMessageDialog::new().set_level(MessageLevel::Error).set_title("Jipsa");
    let (read, app) = (dialog.set_description(report.to_string()).show(), app.clone());
    async_runtime::spawn(async move {
        read.await;
        app.exit(1);
    });
}

fn send(app: &AppHandle, about: Page, title: &str, text: &str) {
    // On Linux, a notification's body is markup.
    let body = if cfg!(target_os = "linux") {
        text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    } else {
        text.to_owned()
    };
    log(app.notification().builder().group(about.label()).title(title).body(body).show());
}

fn log(outcome: tauri_plugin_notification::Result<()>) {
    if let Err(cause) = outcome {
        tracing::warn!(%cause, "cannot notify");
    }
}
