use jipsa_testkit::{ModelServer, Say, Served, eventually, peers};
use serde_json::{Value, json};

use super::desk::{Desk, MAIN, WIDGET};

pub(super) fn a_joined_service_is_taken_over(desk: &mut Desk) {
    desk.user.install_stand_in("Calculator", "");
    let service = Served::start(&desk.user);
    let joined = service.url.clone();
    desk.start(&["--toggle"]);
    desk.await_pages();
    desk.await_focus(WIDGET);
    desk.say("open calculator");
    eventually("the joined service runs a turn", || desk.user.opened().len() == 1);
    assert_eq!(address(desk), joined);

    drop(service);
    // A page's storage is its origin's, so at another port it needs another session.
    let sessions = || desk.user.path(".jipsa/page-sessions").read_dir().map_or(0, Iterator::count);
    let before = sessions();
    eventually("the pages move", || sessions() > before);
    desk.await_pages();
    desk.user.run(&["serve", "--port", "0"]).exits(1).says(&address(desk));
    desk.say("open calculator");
    eventually("the app's own service runs one", || desk.user.opened().len() == 2);
    desk.press("Escape");
    eventually("the moved page still commands the app", || desk.stack().is_empty());
}

pub(super) fn quitting_leaves_no_child(desk: &mut Desk) {
    let script = json!({"tools": [{"name": "freeze", "then": "freeze"}]});
    let mut server = peers::scripted(&desk.user, "stuck", script);
    server["permissions"] = json!({"*": "allow"});
    desk.user.use_servers(json!({"stuck": server}));
    let model = ModelServer::start(|_| Say::plan(&[("stuck/freeze", json!({}))]));
    desk.user.use_model(&model);

    for (calls, signal) in [(1, None), (2, Some("-TERM")), (3, Some("-KILL"))] {
        let app = desk.start(&["--toggle"]).to_string();
        desk.await_focus(WIDGET);
        desk.await_pages();
        desk.say("do the thing that never ends");
        eventually("the server is stuck in a call", || {
            let received = peers::received(&desk.user, "stuck");
            received.iter().filter(|message| message["method"] == "tools/call").count() == calls
        });
        let family = descendants(desk, &app).join(",");
        let living = |desk: &Desk| desk.run("ps", &["-o", "state=,comm=", "-p", &family]);
        assert!(["python", "WebKit"].iter().all(|name| living(desk).contains(name)));

        match signal {
            None => desk.tell(&["--quit"]),
            Some(signal) => drop(desk.run("kill", &[signal, &app])),
        }
        assert_eq!(desk.exit_status(), (signal != Some("-KILL")).then_some(0));
        eventually("all have ended", || living(desk).lines().all(|line| line.starts_with('Z')));
    }
}

pub(super) fn bad_settings_are_explained(desk: &mut Desk) {
    desk.user.write(".jipsa/config.toml", "hotkey = ");
    desk.start(&[]);
    desk.await_focus(MAIN);
    desk.screenshot("bad-settings");
    desk.press("Return");
    assert_eq!(desk.exit_status(), Some(1));

    desk.user.write(".jipsa/config.toml", "hotkey = 'Control+<b>'");
    desk.start_notifications();
    desk.start(&[]);
    eventually("the user is told, in text", || desk.is_notified("Control+&lt;b&gt;"));
    desk.await_focus(MAIN);
}

fn address(desk: &Desk) -> String {
    let note = serde_json::from_str::<Value>(&desk.user.read(".jipsa/service.json"));
    note.unwrap_or_default()["url"].as_str().unwrap_or_default().to_owned()
}

fn descendants(desk: &Desk, process: &str) -> Vec<String> {
    let children = desk.run("pgrep", &["--parent", process]);
    let with_own = |child: &str| [vec![child.to_owned()], descendants(desk, child)].concat();
    children.lines().flat_map(with_own).collect()
}
