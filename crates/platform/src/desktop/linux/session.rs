//! Finding the user's desktop from a process that wasn't told where it is.
//!
//! The user's other processes were told. Only those with the same `HOME` count, since a process with
//! another home, such as a test's, is another user in all but name.

use std::collections::BTreeMap;
use std::iter::successors;
use std::path::Path;
use std::{env, fs};

use sysinfo::Process;

use super::processes::{Processes, variable};

/// Where a session's services listen. They change from one login to the next.
const ADDRESSES: [&str; 5] =
    ["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR"];
/// What finds the user's programs, and has them take and show Korean as from the menu.
const SETTINGS: [&str; 13] = [
    "GTK_IM_MODULE",
    "KDE_SESSION_VERSION",
    "LANG",
    "LANGUAGE",
    "PULSE_SERVER",
    "QT_IM_MODULE",
    "XDG_CONFIG_DIRS",
    "XDG_CONFIG_HOME",
    "XDG_CURRENT_DESKTOP",
    "XDG_DATA_DIRS",
    "XDG_DATA_HOME",
    "XDG_SESSION_TYPE",
    "XMODIFIERS",
];

/// Those of the variables above that are set.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Session(BTreeMap<&'static str, String>);

pub(in crate::desktop) fn join() {
    let own = Session::of(|name| env::var(name).ok().filter(|value| !value.is_empty()));
    let has_screen = own.has_screen();
    let has_bus = own.get("DBUS_SESSION_BUS_ADDRESS").or(own.get("XDG_RUNTIME_DIR")).is_some();
    if has_screen && has_bus {
        return;
    }
    let is_same_screen = |other: &Session| {
        let is_same = |name| own.get(name).is_none_or(|value| other.get(name) == Some(value));
        is_same("DISPLAY") && is_same("WAYLAND_DISPLAY")
    };
    let Some(found) = find(|other| !has_screen || is_same_screen(other)) else { return };
    if !fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1) {
        return;
    }
    for (name, value) in &found.0 {
        let is_stale = !has_screen && ADDRESSES.contains(name);
        if is_stale || own.get(name).is_none() {
            // SAFETY: there is no other thread that could read the environment meanwhile.
            #[allow(unsafe_code)]
            unsafe {
                env::set_var(name, value);
            }
        }
    }
}

/// The session of whoever started Jipsa, or else the one that most of the user's processes are in.
fn find(is_wanted: impl Fn(&Session) -> bool) -> Option<Session> {
    let (home, processes) = (env::var_os("HOME")?, Processes::now().ok()?);
    let session = |process: &Process| {
        // A sandbox has addresses and folders of its own.
        let is_ours = Path::new(variable(process, "HOME")?) == Path::new(&home)
            && variable(process, "FLATPAK_ID").is_none();
        let session = Session::of(|name| variable(process, name).map(String::from));
        (is_ours && session.has_screen() && is_wanted(&session)).then_some(session)
    };
    let me = processes.get(std::process::id())?;
    let mut ancestors = successors(processes.parent(me), |process| processes.parent(process));
    let commonest = || {
        let mut counts = BTreeMap::<Session, usize>::new();
        processes.own().filter_map(session).for_each(|it| *counts.entry(it).or_default() += 1);
        counts.into_iter().max_by_key(|(it, count)| (*count, it.0.len())).map(|(it, _)| it)
    };
    // An agent that is itself short of variables is no help.
    let is_whole = |session: &Session| session.get("DBUS_SESSION_BUS_ADDRESS").is_some();
    ancestors.find_map(|process| session(process).filter(is_whole)).or_else(commonest)
}

impl Session {
    fn of(variable: impl Fn(&str) -> Option<String>) -> Self {
        let names = ADDRESSES.into_iter().chain(SETTINGS);
        Self(names.filter_map(|name| Some((name, variable(name)?))).collect())
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Whether it names a screen that is still there. One on another computer is taken on trust.
    fn has_screen(&self) -> bool {
        let is_x11 = |display: &str| match display.strip_prefix(':') {
            Some(local) => {
                let number = local.split('.').next().unwrap_or(local);
                Path::new(&format!("/tmp/.X11-unix/X{number}")).exists()
            }
            None => display.contains(':'),
        };
        let is_wayland = |socket: &str| {
            Path::new(self.get("XDG_RUNTIME_DIR").unwrap_or_default()).join(socket).exists()
        };
        self.get("DISPLAY").is_some_and(is_x11)
            || self.get("WAYLAND_DISPLAY").is_some_and(is_wayland)
    }
}
