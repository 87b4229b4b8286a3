//! Closing takes what was meant, and nothing else.

use jipsa_testkit::{Desktop, Owned, Sandbox, eventually};
use serde_json::Value;

use super::{await_title, await_windows, own_copy, start};
use crate::sandbox;

/// The user's own window of a terminal is open, and its id is given.
fn with_terminal(program: &str) -> (Sandbox, Desktop, Owned, String) {
    let mut user = sandbox();
    let desktop = Desktop::start(&mut user);
    let terminal = own_copy(&user, program);
    user.install("Terminal", &format!("Exec={terminal}\nCategories=TerminalEmulator;"));
    let older = start(&mut user.program(terminal));
    let window = await_windows(&user, &desktop, 1).remove(0);
    (user, desktop, older, window)
}

fn state(user: &Sandbox, sentence: &str, flags: &[&str]) -> Value {
    user.ask(sentence, flags).exits(0).events("result")[0]["result"]["state"].take()
}

#[test]
fn it_is_only_the_window_that_was_opened() {
    // One has a process for each window, and the other draws them all in one.
    for program in ["xterm", "xfce4-terminal"] {
        let (user, desktop, _older, window) = with_terminal(program);
        user.ask("터미널 열어줘", &["-c", "desk"]).exits(0);
        await_windows(&user, &desktop, 2);
        assert_eq!(state(&user, "그거 닫아줘", &["-c", "desk"]), "closed");
        assert_eq!(await_windows(&user, &desktop, 1), [window.as_str()]);

        let again = user.ask("close it", &["-c", "desk"]).exits(1);
        assert_eq!(again.done()["error"]["code"], "opened_window_gone");
        assert_eq!(state(&user, "close the terminal", &[]), "closed");
    }
}

#[test]
fn closing_by_name_asks_before_it_takes_an_older_window_along() {
    let (user, desktop, _older, _) = with_terminal("xterm");
    user.ask("open the terminal", &[]).exits(0);
    await_windows(&user, &desktop, 2);
    user.ask("close the terminal", &[]).exits(3).says("was open before");
    await_windows(&user, &desktop, 2);
    assert_eq!(state(&user, "close the terminal", &["--yes"]), "closed");
    await_windows(&user, &desktop, 0);
}

#[test]
fn forcing_it_never_ends_a_process_that_draws_other_windows() {
    let (user, desktop, mut older, _) = with_terminal("xfce4-terminal");
    user.ask("open the terminal", &["-c", "desk"]).exits(0);
    await_windows(&user, &desktop, 2);
    let forced = user.ask("force quit it", &["-c", "desk", "--yes"]).exits(1);
    assert_eq!(forced.done()["error"]["code"], "window_shares_process");
    assert_eq!(older.try_wait().unwrap(), None);
}

#[test]
fn a_program_in_a_terminal_and_the_terminal_are_told_apart() {
    let (user, desktop, _older, window) = with_terminal("xfce4-terminal");
    // The terminal of this user, as Debian links it.
    let link = user.path(".bin/x-terminal-emulator");
    std::os::unix::fs::symlink("/usr/bin/xfce4-terminal.wrapper", link).unwrap();
    user.install("Pager", &format!("Exec={} 600\nTerminal=true", own_copy(&user, "sleep")));
    user.ask("open Pager", &[]).exits(0);
    await_windows(&user, &desktop, 2);
    assert_eq!(state(&user, "close Pager", &[]), "closed");
    assert_eq!(await_windows(&user, &desktop, 1), [window]);
}

#[test]
fn programs_that_share_a_wrapper_or_an_interpreter_close_alone() {
    let mut user = sandbox();
    let desktop = Desktop::start(&mut user);
    let xterm = own_copy(&user, "xterm");
    let flatpak = user.script(".bin/flatpak", &format!("FLATPAK_ID=$2 {xterm} -T \"$2\"; true"));
    let show = "import os, subprocess, sys\nsubprocess.run([sys.argv[1], '-T', os.path.basename(os.getcwd())])";
    for folder in ["Gamma", "Delta"] {
        user.write(format!("{folder}/main.py"), show);
    }
    let python =
        |folder| format!("Exec=python3 main.py {xterm}\nPath={}", user.path(folder).display());
    let entries = [
        ("Alpha", format!("Exec={} run Alpha @@u %U @@", flatpak.display())),
        ("Beta", format!("Exec={} run Beta @@u %U @@", flatpak.display())),
        ("Gamma", python("Gamma")),
        ("Delta", python("Delta")),
        ("Kappa", format!("Exec=sh -c '{xterm} -T Kappa &'")),
        ("Sigma", format!("Exec=env PROFILE=1 {xterm} -T Sigma")),
    ];
    for (name, entry) in &entries {
        user.install(name, entry);
        user.ask(&format!("open {name}"), &[]).exits(0);
        await_title(&user, &desktop, name);
    }
    // An interpreter's own entry is none of the programs that it runs.
    user.install("Python", "Exec=python3\nTerminal=true");
    user.run(&["ask", "--yes", "force quit Python"]).exits(1).says("not running");

    for (closed, (name, _)) in (1..).zip(&entries) {
        assert_eq!(state(&user, &format!("close {name}"), &[]), "closed", "{name}");
        await_windows(&user, &desktop, entries.len() - closed);
        assert!(!desktop.observe(&user, "wmctrl", &["-l"]).contains(name));
    }
}

#[test]
fn a_signal_goes_only_to_what_can_have_no_window() {
    let (user, desktop, mut hidden, window) = with_terminal("xterm");
    desktop.observe(&user, "xdotool", &["windowunmap", &window]);
    await_windows(&user, &desktop, 0);
    assert_eq!(state(&user, "close the terminal", &[]), "tray");
    assert_eq!(hidden.try_wait().unwrap(), None);

    let sleep = own_copy(&user, "sleep");
    user.install("Worker", &format!("Exec={sleep} 600"));
    let mut worker = start(user.program(&sleep).arg("600"));
    assert_eq!(state(&user, "close Worker", &[]), "closed");
    eventually("it has ended", || worker.try_wait().unwrap().is_some());

    // The same program, which the user has before them in a terminal.
    let _shown = start(user.program("xterm").args(["-e", &sleep, "600"]));
    eventually("it runs", || user.run(&["ask", "what is running"]).stdout.contains("Worker"));
    user.run(&["ask", "close Worker"]).exits(1).says("can't see that program's windows");
}

#[test]
fn programs_that_share_a_process_are_told_apart_by_their_windows() {
    let mut user = sandbox();
    let desktop = Desktop::start(&mut user);
    // Like an office suite: the launcher stays, and the first process draws every window.
    let suite = own_copy(&user, "xfce4-terminal");
    for name in ["Letters", "Sheets"] {
        let exec = format!("sh -c '{suite} --role {name} -T {name}; true'");
        user.install(name, &format!("Exec={exec}\nStartupWMClass={name}"));
        user.ask(&format!("open {name}"), &[]).exits(0);
        await_title(&user, &desktop, name);
    }
    user.ask("force quit Letters", &["--yes"]).exits(1);
    assert_eq!(state(&user, "close Letters", &[]), "closed");
    await_windows(&user, &desktop, 1);
    assert_eq!(user.run(&["ask", "what is running"]).stdout.trim(), "Sheets");
}
