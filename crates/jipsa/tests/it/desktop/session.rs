//! Started without the way to the desktop, as by cron or another agent.

use jipsa_testkit::{Desktop, Run, Sandbox, StdioClient, eventually};
use serde_json::json;

use super::{await_title, type_a_draft, with_editor};
use crate::sandbox;

const SESSION: [&str; 5] =
    ["DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "XDG_DATA_HOME", "XDG_DATA_DIRS"];

/// The one display that a user has.
fn display(user: &Sandbox, desktop: &Desktop) -> String {
    desktop.observe(user, "printenv", &["DISPLAY"])
}

#[test]
fn a_program_whose_windows_cannot_be_seen_is_never_ended() {
    let (user, desktop) = with_editor();
    user.ask("open mousepad", &[]).exits(0);
    type_a_draft(&user, &desktop);
    let mut stranger = sandbox();
    let elsewhere = Desktop::start(&mut stranger);

    let close = || user.command(&["ask", "close mousepad"]);
    let on_another_screen = close().env("DISPLAY", display(&stranger, &elsewhere)).output();
    // With another home, the user's session isn't found either.
    let on_none = close().env_remove("DISPLAY").env("HOME", user.path("other")).output();
    for output in [on_another_screen, on_none] {
        Run::from(output.unwrap()).exits(1).says("can't see that program's windows");
    }
    // A screen that is gone gives way to the user's own, where the editor asks about the draft.
    let stale = close().env("DISPLAY", ":65000").output().unwrap();
    Run::from(stale).exits(0).says("still open");
    await_title(&user, &desktop, "*Untitled");
}

#[test]
fn an_agent_that_passes_no_variables_still_reaches_the_users_desktop() {
    let (mut user, desktop) = with_editor();
    let display = display(&user, &desktop);
    SESSION.iter().for_each(|name| user.unset(name));
    let mut client = StdioClient::start(&user, &[]);
    user.set("DISPLAY", display);

    let editor = json!({"program_name": "Mousepad"});
    assert_eq!(client.call("launch_program", editor.clone())["isError"], false);
    await_title(&user, &desktop, "Mousepad");
    assert_eq!(client.call("close_program", editor)["structuredContent"]["state"], "closed");
}

#[test]
fn a_user_with_no_desktop_does_not_get_anothers() {
    let _other = with_editor();
    let user = sandbox();
    user.install("Probe", r#"Exec=sh -c 'echo "[$DISPLAY]" >> "$HOME/.opened"'"#);
    user.ask("open Probe", &[]).exits(0);
    eventually("it has looked", || user.opened() == ["[]"]);
}
