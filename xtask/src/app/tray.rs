//! The tray, read and clicked over D-Bus as a panel does it.

use std::thread::sleep;
use std::time::Duration;

use jipsa_testkit::{Served, eventually};

use super::desk::{Desk, MAIN};

const MENU: &str = "/org/ayatana/NotificationItem/tray_icon_tray_app_jipsa/Menu";
/// Several times what the watcher takes to hear of a pause, or to index a file.
const WATCHING: Duration = Duration::from_secs(3);

pub(super) fn the_tray_shows_and_pauses_the_index_and_starts_at_login(desk: &mut Desk) {
    desk.user.write("Documents/first.txt", "early");
    desk.user.run(&["index", "Documents", "--words-only"]).exits(0);
    // So the watcher is in another process.
    let _service = Served::start(&desk.user);
    desk.start(&["--hidden"]);
    desk.await_pages();
    await_item(desk, "Searchable files: 1.");
    assert_eq!(desk.stack(), [""; 0]);

    click(desk, "Pause indexing");
    await_item(desk, "Indexing is paused.");
    sleep(WATCHING);
    desk.user.write("Documents/second.txt", "late");
    sleep(WATCHING);
    assert!(!desk.user.run(&["search", "late"]).stdout.contains("second.txt"));
    click(desk, "Pause indexing");
    await_item(desk, "Searchable files: 2.");

    let entry = || desk.user.read(".config/autostart/Jipsa.desktop");
    click(desk, "Start at login");
    eventually("it starts at login", || entry().contains("jipsa-desktop --hidden"));
    click(desk, "Start at login");
    eventually("it no longer does", || entry().is_empty());

    desk.user.write(".jipsa/config.toml", "lang = 'ko'");
    click(desk, "집사 열기");
    desk.await_focus(MAIN);
    click(desk, "종료");
    assert_eq!(desk.exit_status(), Some(0));
}

fn click(desk: &Desk, label: &str) {
    let (owner, id) = await_item(desk, label);
    call(desk, &owner, "Event", &[&id, "clicked", "<0>", "0"]);
}

/// The menu's owner on the bus, and the item's id.
fn await_item(desk: &Desk, label: &str) -> (String, String) {
    let find = |owner: &str| {
        let layout = call(desk, owner, "GetLayout", &["0", "1", "['label']"]);
        let (before, _) = layout.split_once(&format!(", {{'label': <'{label}'>}}"))?;
        Some((owner.to_owned(), before.rsplit('(').next()?.to_owned()))
    };
    let mut found = None;
    eventually(&format!("the tray has {label}"), || {
        let list =
            ["--dest=org.freedesktop.DBus", "--print-reply", "/", "org.freedesktop.DBus.ListNames"];
        let names = desk.run("dbus-send", &list);
        found = names.split('"').filter(|name| name.starts_with(':')).find_map(find);
        found.is_some()
    });
    found.unwrap_or_default()
}

fn call(desk: &Desk, owner: &str, method: &str, arguments: &[&str]) -> String {
    let method = format!("com.canonical.dbusmenu.{method}");
    let call = ["call", "--session", "-t", "2", "-d", owner, "-o", MENU, "-m", &method];
    desk.run("gdbus", &[&call, arguments].concat())
}
