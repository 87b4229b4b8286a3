use std::sync::mpsc;

use jipsa_testkit::{ModelServer, Say, eventually};
use serde_json::json;

use super::desk::{Desk, MAIN, WIDGET};

const HOTKEY: &str = "ctrl+alt+j";

pub(super) fn the_hotkey_raises_a_widget_that_stays_above_what_it_launches(desk: &mut Desk) {
    desk.user.install("Mousepad", "Exec=mousepad --disable-server");
    desk.start(&[]);
    desk.await_pages();
    desk.await_focus(MAIN);
    desk.screenshot("main");
    desk.run("wmctrl", &["-F", "-c", MAIN]);
    eventually("the window is closed", || desk.stack().is_empty());

    desk.press(HOTKEY);
    desk.await_focus(WIDGET);
    desk.say("open mousepad");
    desk.await_focus("Mousepad");
    desk.run("wmctrl", &["-r", "Mousepad", "-b", "add,maximized_vert,maximized_horz"]);
    desk.screenshot("widget");
    assert_eq!(desk.stack()[1..], [WIDGET]);

    let raise_and_hide = |raise: &dyn Fn(), hide: &dyn Fn()| {
        raise();
        desk.await_focus(WIDGET);
        hide();
        eventually("the widget is hidden", || desk.stack().len() == 1);
    };
    let (hotkey, flag) = (|| desk.press(HOTKEY), || desk.tell(&["--toggle"]));
    raise_and_hide(&hotkey, &|| desk.press("Escape"));
    raise_and_hide(&hotkey, &hotkey);
    raise_and_hide(&flag, &flag);
    desk.tell(&[]);
    desk.await_focus(MAIN);
}

pub(super) fn a_hidden_question_is_notified(desk: &mut Desk) {
    let (go_on, waiting) = mpsc::channel();
    let model = ModelServer::start(move |_| {
        waiting.recv().ok();
        Say::plan(&[("close_program", json!({"program_name": "Mousepad", "force": true}))])
    });
    desk.user.use_model(&model);
    desk.start_notifications();
    desk.start(&["--toggle"]);
    desk.await_pages();
    desk.await_focus(WIDGET);
    desk.say("get rid of whatever is stuck");
    eventually("the model is asked", || !model.heard().is_empty());
    desk.tell(&["--toggle"]);
    eventually("the widget is hidden", || desk.stack().is_empty());

    go_on.send(()).ok();
    eventually("the user is told", || desk.is_notified("Jipsa needs your answer"));
    desk.screenshot("notification");
    desk.run("dunstctl", &["action"]);
    desk.await_focus(WIDGET);
    desk.screenshot("question");
}
