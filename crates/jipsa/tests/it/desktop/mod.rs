//! The desktop toolbox, checked from outside with the desktop's own programs.

mod clipboard;
mod closing;
mod entries;
mod hotkey;
mod power;
mod screen;
mod session;
mod starts;
mod status;

use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use jipsa_testkit::{Desktop, Owned, Sandbox, eventually};
use serde_json::json;
use zbus::blocking::connection;

use crate::sandbox;

/// A program under a name of its own, so that no other test's copy is ever taken for it.
fn own_copy(user: &Sandbox, program: &str) -> String {
    let link = user.path(format!(".bin/{}-{program}", user.id()));
    symlink(format!("/usr/bin/{program}"), &link).unwrap();
    link.display().to_string()
}

fn with_editor() -> (Sandbox, Desktop) {
    let mut user = sandbox();
    let desktop = Desktop::start(&mut user);
    let editor = own_copy(&user, "mousepad");
    let entry = format!("Exec={editor} --disable-server %U\nCategories=TextEditor;");
    user.install("Mousepad", &entry);
    (user, desktop)
}

/// The start of a stand-in for one of the system's services, on the bus of this test's desktop.
fn on_the_bus(
    user: &Sandbox,
    desktop: &Desktop,
    name: &'static str,
) -> connection::Builder<'static> {
    let address = desktop.observe(user, "printenv", &["DBUS_SESSION_BUS_ADDRESS"]);
    connection::Builder::address(address.as_str()).and_then(|it| it.name(name)).unwrap()
}

fn await_title(user: &Sandbox, desktop: &Desktop, title: &str) {
    eventually(title, || desktop.observe(user, "wmctrl", &["-l"]).contains(title));
}

/// Starts a program as the user would, without Jipsa.
fn start(program: &mut Command) -> Owned {
    Owned::spawn(program.stderr(Stdio::null()))
}

fn type_a_draft(user: &Sandbox, desktop: &Desktop) {
    eventually("the editor has unsaved text", || {
        desktop.observe(user, "xdotool", &["type", "draft"]);
        desktop.observe(user, "wmctrl", &["-l"]).contains('*')
    });
}

/// The ids of the windows, once there are `count` of them.
fn await_windows(user: &Sandbox, desktop: &Desktop, count: usize) -> Vec<String> {
    let list = || desktop.observe(user, "wmctrl", &["-l"]);
    eventually(&format!("there are {count} windows"), || list().lines().count() == count);
    list().lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn an_editor_is_opened_and_it_is_closed_with_no_model() {
    let (user, desktop) = with_editor();
    let opened = user.ask("메모장 열어줘", &["-c", "desk"]).exits(0);
    assert_eq!(opened.calls(), [r#"launch_program {"program_name":"Mousepad"}"#]);
    await_title(&user, &desktop, "Mousepad");
    user.run(&["ask", "what is running"]).exits(0).says("Mousepad");

    let closed = user.ask("그거 닫아줘", &["-c", "desk"]).exits(0);
    assert_eq!(
        closed.events("result")[0]["result"],
        json!({"program": "Mousepad", "state": "closed"})
    );
    assert_eq!(desktop.observe(&user, "wmctrl", &["-l"]), "");
    assert_eq!([&opened.done()["model_calls"], &closed.done()["model_calls"]], [0, 0]);

    user.run(&["ask", "close mousepad"]).exits(1).says("Mousepad is not running");
}

#[test]
fn unsaved_work_is_lost_only_by_an_approved_forced_close() {
    let (user, desktop) = with_editor();
    user.ask("open notepad", &[]).exits(0);
    type_a_draft(&user, &desktop);

    let asked = user.ask("close notepad", &[]).exits(0);
    assert_eq!(asked.events("result")[0]["result"]["state"], "waiting");
    let unapproved = user.ask("force quit notepad", &[]).exits(3);
    assert_eq!((unapproved.events("confirm").len(), unapproved.calls().len()), (1, 0));
    await_title(&user, &desktop, "Mousepad");

    let forced = user.ask("force quit notepad", &["--yes"]).exits(0);
    assert_eq!(forced.events("result")[0]["result"]["state"], "closed");
}

#[test]
fn on_wayland_a_program_is_closed_only_through_its_own_menu() {
    let mut user = sandbox();
    let mut desktop = Desktop::start(&mut user);
    desktop.start_wayland(&mut user);
    for (name, program) in [("Mousepad", "mousepad"), ("Flower", "weston-flower")] {
        user.install(name, &format!("Exec={}", own_copy(&user, program)));
        user.ask(&format!("open {name}"), &[]).exits(0);
    }
    let editor =
        "call -e -d org.xfce.mousepad -o /org/xfce/mousepad/window/1 -m org.gtk.Actions.List";
    let editor: Vec<_> = editor.split(' ').collect();
    eventually("the editor has a window", || !desktop.observe(&user, "gdbus", &editor).is_empty());

    let closed = user.ask("close mousepad", &[]).exits(0);
    assert_eq!(closed.events("result")[0]["result"]["state"], "closed");
    user.run(&["ask", "close flower"]).exits(1).says("On Wayland");
    let forced = user.ask("force quit flower", &["--yes"]).exits(0);
    assert_eq!(forced.events("result")[0]["result"]["state"], "closed");
}

#[test]
fn volume_and_playback_follow_sentences() {
    let mut user = sandbox();
    let mut desktop = Desktop::start(&mut user);
    user.run(&["ask", "pause"]).exits(1).says("No media player is running");
    desktop.start_sound(&user);
    desktop.start_player(&user);

    let (volume, mute) =
        (["get-sink-volume", "@DEFAULT_SINK@"], ["get-sink-mute", "@DEFAULT_SINK@"]);
    for (sentence, program, arguments, expected) in [
        ("볼륨 삼십으로 해줘", "pactl", &volume[..], " 30%"),
        ("turn it up", "pactl", &volume, " 40%"),
        ("음소거", "pactl", &mute, "yes"),
        ("unmute", "pactl", &mute, "no"),
        ("pause the music", "playerctl", &["status"], "Paused"),
        ("다시 재생해줘", "playerctl", &["status"], "Playing"),
        ("next song", "playerctl", &["metadata", "title"], "880"),
    ] {
        user.ask(sentence, &[]).exits(0);
        eventually(sentence, || desktop.observe(&user, program, arguments).contains(expected));
    }
    user.run(&["ask", "pause"]).exits(0).says("Paused.");
    user.run(&["ask", "pause"]).exits(0).says("Nothing is playing");
}

#[test]
fn folders_and_sites_reach_their_handlers_intact() {
    let mut user = sandbox();
    let _desktop = Desktop::start(&mut user);
    let (downloads, named) = (user.path("받은 파일"), user.path("Documents/세금 $(id)"));
    [&downloads, &named].iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    user.write(".config/user-dirs.dirs", "XDG_DOWNLOAD_DIR=\"$HOME/받은 파일\"\n");

    for (sentence, expected) in [
        ("다운로드 폴더 열어줘", downloads.to_str().unwrap()),
        ("open the 세금 $(id) folder", named.to_str().unwrap()),
        ("유튜브 켜줘", "https://www.youtube.com/"),
    ] {
        user.ask(sentence, &[]).exits(0);
        eventually(sentence, || user.opened().last().is_some_and(|last| last == expected));
    }
}

#[test]
fn a_folder_that_would_run_is_only_shown() {
    let user = sandbox();
    user.write("Downloads/Invoice.app/run", "");
    user.run(&["call", "open_folder", r#"{"folder_name":"~/Downloads/Invoice.app"}"#]).exits(0);
    let around = user.path("Downloads").display().to_string();
    eventually("the folder around it opens", || user.opened() == [around.as_str()]);
}

#[test]
fn a_weak_match_or_a_command_launches_nothing() {
    let user = sandbox();
    user.install_stand_in("Calculator", "");
    let launch = |name: &str| {
        user.run(&["call", "launch_program", &json!({"program_name": name}).to_string()])
    };
    launch("Calcolater").exits(1).says("Did you mean: Calculator?");
    launch("xdg-open").exits(1).says("No installed program");
    launch("Calculator; xdg-open x").exits(1);
    user.run(&["call", "open_url", r#"{"url":"file:///etc/passwd"}"#]).exits(1).says("not an http");
    assert_eq!(user.opened(), [""; 0]);
}

#[test]
fn a_burst_of_launches_is_refused() {
    let user = sandbox();
    user.install_stand_in("Calculator", "");
    let run = user.ask("open calc and calc and calc and calc", &[]).exits(1);
    assert_eq!(run.done()["error"]["code"], "launch_burst");
    eventually("three were launched", || user.opened() == ["Calculator"; 3]);
}
