use jipsa_testkit::{ModelServer, Say, StdioClient, eventually};
use serde_json::json;

use super::desk::{Desk, MAIN};

const PLAYER: &str = "Jipsa player";

/// A stranger's player. When clicked, it reports what it can reach, and tries to take the window.
const EMBED: &str = r#"<a href="/whole-window" target="_top"
    onclick="fetch(`/found/${typeof jipsaShell}/${typeof __TAURI_INTERNALS__}`)"
    style="position:fixed;inset:0;padding:2em;font:2em sans-serif;color:#fff;background:#235">"#;

pub(super) fn another_process_raises_a_player_that_has_no_rights(desk: &mut Desk) {
    let youtube = ModelServer::start(|request| {
        Say::raw(200, "text/html", format!("{EMBED}{}</a>", request.path.replace('&', " ")))
    });
    let was_asked = |start: &str, end: &str| {
        youtube.heard().iter().any(|it| it.path.starts_with(start) && it.path.ends_with(end))
    };
    desk.user.set("JIPSA_YOUTUBE_URL", youtube.origin());
    desk.start(&[]);
    desk.await_pages();

    let mut agent = StdioClient::start(&desk.user, &[]);
    let mut play = |t| agent.call("open_in_app", json!({"video": "vidNewest01", "t": t}));
    for second in [30, 95] {
        desk.tell(&[]);
        desk.await_focus(MAIN);
        play(second);
        desk.await_focus(PLAYER);
        let start = format!("start={second}");
        eventually(&start, || was_asked("/embed/vidNewest01?", &start));
    }
    desk.screenshot("player");
    assert_eq!(desk.stack(), [MAIN, PLAYER]);

    desk.run(
        "xdotool",
        &["getactivewindow", "mousemove", "--window", "%1", "99", "99", "click", "1"],
    );
    eventually("it finds no commands", || was_asked("/found/undefined/", "/undefined"));
    let link = format!("{}/whole-window", youtube.origin());
    eventually("its link goes to the browser", || desk.user.opened() == [link.as_str()]);

    desk.tell(&["--quit"]);
    assert_eq!(desk.exit_status(), Some(0));
    assert!(!was_asked("/whole-window", ""));
    play(7);
    let url = "https://www.youtube.com/watch?v=vidNewest01&t=7s";
    eventually("the browser takes over", || desk.user.opened() == [link.as_str(), url]);
}
