use jipsa_messages::{Problem, problem};
use tauri::AppHandle;
use tauri_plugin_global_shortcut::{GlobalShortcutExt, ShortcutState};

use crate::pages::Page;
use crate::shell::Shell;

/// Has the user's hotkey toggle the widget.
pub(crate) fn register(app: &AppHandle) -> Result<(), Problem> {
    let Some(keys) = Shell::of(app).jipsa()?.hotkey() else { return Ok(()) };
    let registered = app.global_shortcut().on_shortcut(keys.as_str(), |app, _, event| {
        // While the keys are down, X11 has taken the focus from every window.
        if event.state == ShortcutState::Released {
            Page::Widget.toggle(app);
        }
    });
    registered.map_err(|cause| problem!("app_hotkey_failed", keys = keys, cause = cause))
}
