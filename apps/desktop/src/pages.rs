//! The two windows that show the page. Closing one only hides it, so that its turn goes on.

use std::sync::atomic::{AtomicBool, Ordering};

use jipsa_messages::{Problem, message, problem};
use tauri::utils::config::BackgroundThrottlingPolicy;
use tauri::webview::DownloadEvent;
use tauri::{AppHandle, Manager, Url, Webview, WebviewWindow, WindowEvent, async_runtime};

use crate::shell::Shell;
use crate::window::{self, Builder, failed};
use crate::{bridge, notice};

#[derive(Clone, Copy)]
pub(crate) enum Page {
    Main,
    Widget,
}

/// Loads both, hidden, and again whenever the service has moved.
pub(crate) fn open(app: &AppHandle) -> Result<(), Problem> {
    let mut address = Shell::of(app).address.clone();
    load(app)?;
    let app = app.clone();
    async_runtime::spawn(async move {
        while address.changed().await.is_ok() {
            if let Err(problem) = load(&app) {
                notice::complain(&app, &problem);
            }
        }
    });
    Ok(())
}

fn load(app: &AppHandle) -> Result<(), Problem> {
    let shell = Shell::of(app);
    let address = shell.address.borrow().clone();
    bridge::admit(app, &address).map_err(failed)?;
    for page in Page::ALL {
        let link = address.link(shell.home(), page.path())?.parse().map_err(failed)?;
        let loaded = match app.get_webview_window(page.label()) {
            Some(window) => window.navigate(link),
            None => page.create(app, link),
        };
        loaded.map_err(failed)?;
    }
    Ok(())
}

impl Page {
    pub(crate) const ALL: [Self; 2] = [Self::Main, Self::Widget];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Widget => "widget",
        }
    }

    pub(crate) fn raise(self, app: &AppHandle) {
        self.with(app, window::raise);
    }

    pub(crate) fn hide(self, app: &AppHandle) {
        self.with(app, WebviewWindow::hide);
    }

    pub(crate) fn toggle(self, app: &AppHandle) {
        if self.is_in_use(app) { self.hide(app) } else { self.raise(app) }
    }

    pub(crate) fn is_in_use(self, app: &AppHandle) -> bool {
        self.focus().load(Ordering::Relaxed)
            && self.with(app, WebviewWindow::is_visible) == Some(true)
    }

    /// Kept from the events. On Windows a window that is asked says no, as its webview has it.
    fn focus(self) -> &'static AtomicBool {
        static FOCUS: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];
        &FOCUS[self as usize]
    }

    /// Acts on the window. That fails only while the app is starting or ending.
    pub(crate) fn with<T>(
        self,
        app: &AppHandle,
        act: impl FnOnce(&WebviewWindow) -> tauri::Result<T>,
    ) -> Option<T> {
        let window = app.get_webview_window(self.label())?;
        act(&window).inspect_err(|cause| tracing::debug!(%cause, "no window")).ok()
    }

    fn path(self) -> &'static str {
        match self {
            Self::Main => "/",
            Self::Widget => "/widget",
        }
    }

    fn create(self, app: &AppHandle, link: Url) -> tauri::Result<()> {
        let address = Shell::of(app).address.clone();
        let builder = window::builder(app, self.label(), link)
            .visible(false)
            .initialization_script(bridge::SCRIPT)
            // The page takes dropped files itself.
            .disable_drag_drop_handler()
            .background_throttling(BackgroundThrottlingPolicy::Disabled)
            .on_navigation(move |url| url.origin().ascii_serialization() == address.borrow().url);
        let app = app.clone();
        self.shape(&app, builder).build()?.on_window_event(move |event| match event {
            WindowEvent::CloseRequested { api, .. } => {
                api.prevent_close();
                self.hide(&app);
            }
            WindowEvent::Focused(has) => self.focus().store(*has, Ordering::Relaxed),
            _ => {}
        });
        Ok(())
    }

    fn shape<'a>(self, app: &AppHandle, builder: Builder<'a>) -> Builder<'a> {
        match self {
            Self::Main => builder
                .title("Jipsa")
                .inner_size(1100.0, 760.0)
                .min_inner_size(360.0, 480.0)
                .on_download(announce),
            Self::Widget => builder
                .title(Shell::of(app).say(&message!("app_widget")))
                .inner_size(420.0, 560.0)
                .min_inner_size(320.0, 240.0)
                .always_on_top(true)
                .visible_on_all_workspaces(true)
                .skip_taskbar(true)
                .maximizable(false)
                .minimizable(false),
        }
    }
}

/// The webview saves an export in Downloads, and shows nothing of it.
fn announce(webview: Webview, event: DownloadEvent<'_>) -> bool {
    let app = webview.app_handle();
    match event {
        DownloadEvent::Finished { success: true, path, .. } => {
            let path = path.unwrap_or_default().display().to_string();
            notice::show(app, Page::Main, &message!("app_saved"), &path);
        }
        DownloadEvent::Finished { .. } => notice::complain(app, &problem!("app_not_saved")),
        _ => {}
    }
    true
}
