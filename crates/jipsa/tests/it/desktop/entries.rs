//! Desktop entries as other desktops and packagers write them.

use jipsa_testkit::{Desktop, Sandbox, eventually};
use serde_json::json;

use super::{await_title, own_copy, start};
use crate::sandbox;

/// `note` writes its folder's name and its arguments on one line.
fn with_noter() -> Sandbox {
    let user = sandbox();
    user.script(".bin/note", r#"IFS='|'; echo "${PWD##*/}:$*$WORD" >> "$HOME/.opened""#);
    user
}

#[test]
fn quotes_and_field_codes_give_the_arguments_that_were_meant() {
    let user = with_noter();
    let file = user.write("Work/it's $(id) a.txt", "text").display().to_string();
    user.script("Work/run.sh", "exec note local \"$@\"");
    let cases = [
        (r#"note 'a b' "c \\"d\\"" 100%% %f"#, format!(r#"a b|c "d"|100%|{file}"#)),
        (r#"note --file=%f %i %c %d"#, format!("--file={file}|--icon|pen|Tool 1")),
        (r#"note "%u""#, file.clone()),
        ("sh -c 'note first %f'", format!("first|{file}")),
        (r#"bash -c "note \"%F\" last""#, format!("{file}|last")),
        ("env -u OTHER WORD=! note", format!("{file}!")),
        ("./run.sh %U", format!("local|{file}")),
    ];
    for (number, (exec, expected)) in cases.into_iter().enumerate() {
        let (name, folder) = (format!("Tool {number}"), user.path("Work"));
        let keys = format!("Exec={exec}\nIcon=pen\nKeywords=a\\;b;\nPath={}", folder.display());
        user.install(&name, &keys);
        // The same file is opened more often than a burst allows.
        user.write(".jipsa/launches.json", "[]");
        user.run(&["call", "open_path", &json!({"path": file, "with": name}).to_string()]).exits(0);
        eventually(exec, || user.opened().len() > number);
        assert_eq!(user.opened()[number], format!("Work:{expected}"), "{exec}");
    }
}

#[test]
fn only_what_this_desktops_menu_shows_is_listed() {
    let mut user = with_noter();
    for (name, keys) in [
        ("Anywhere", ""),
        ("Ours", "OnlyShowIn=KDE;GNOME;"),
        ("Theirs", "OnlyShowIn=XFCE;"),
        ("Unwanted", "NotShowIn=ubuntu;"),
        ("Removed", "Hidden=true"),
        ("Uninstalled", "TryExec=/no/such/program"),
    ] {
        user.install(name, &format!("Exec=note\n{keys}"));
    }
    user.install("Bus", "DBusActivatable=true");
    for (desktop, expected) in
        [("ubuntu:GNOME", "Anywhere, Bus, Ours"), ("", "Anywhere, Bus, Unwanted")]
    {
        user.set("XDG_CURRENT_DESKTOP", desktop);
        let listed = user.run(&["call", "list_programs"]).exits(0).stdout;
        assert_eq!(listed.trim(), format!("3 programs: {expected}"));
    }
}

#[test]
fn a_program_on_the_bus_is_started_through_it() {
    let mut user = with_noter();
    let desktop = Desktop::start(&mut user);
    let mut service = user.program(own_copy(&user, "mousepad"));
    let _service = start(service.arg("--gapplication-service"));
    desktop.observe(&user, "gdbus", &["wait", "--session", "org.xfce.mousepad"]);
    let entry = "[Desktop Entry]\nType=Application\nName=Pad\nDBusActivatable=true\nExec=false\n";
    user.write(".local/share/applications/org.xfce.mousepad.desktop", entry);
    let file = user.write("메모.txt", "text");
    user.run(&["call", "open_path", &json!({"path": file, "with": "Pad"}).to_string()]).exits(0);
    await_title(&user, &desktop, "메모.txt");

    // With no such service, the command is the way.
    user.install("Plain", "DBusActivatable=true\nExec=note plain");
    user.ask("open Plain", &[]).exits(0);
    eventually("it ran", || user.opened().iter().any(|line| line.ends_with(":plain")));
}
