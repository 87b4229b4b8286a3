use std::process::Command;

use jipsa_testkit::{Desktop, Sandbox, Served, eventually};
use serde_json::{Value, json};

use super::{assert_silent, call, listen, outwait, remind, waiting};
use crate::sandbox;
use crate::service::{api, send};
use crate::terminal::Terminal;

/// How many notifications dunst has on the screen.
fn shown(desktop: &Desktop, user: &Sandbox) -> String {
    desktop.observe(user, "dunstctl", &["count", "displayed"])
}

#[test]
fn with_two_jipsas_running_it_rings_once_and_is_snoozed_from_its_notification() {
    let mut user = sandbox();
    let mut desktop = Desktop::start(&mut user);
    desktop.start_notifications(&user);
    user.script(".bin/canberra-gtk-play", r#"echo sound >> "$HOME/.played""#);
    user.script(".bin/paplay", r#"echo sound >> "$HOME/.played""#);
    let (served, chat) = (Served::start(&user), Terminal::run(&user, &["chat"]));
    chat.answer("Ctrl-D", "\n>", &["half a sent"]);
    let mut rings = listen(&served);

    let set = remind(&user, "tea <b>& 차", "PT1S");
    let ring = rings.next().unwrap();
    assert_eq!([&ring["type"], &ring["text"]], ["reminder", "tea <b>& 차"]);
    assert_eq!(
        [&ring["id"], &ring["due"], &ring["late"]],
        [&set["id"], &set["due"], &json!(false)]
    );
    chat.answer("Reminder: tea <b>& 차", "\n> half a sent", &["C-u"]);
    eventually("it is notified", || shown(&desktop, &user) == "1");

    desktop.observe(&user, "dunstctl", &["action"]);
    eventually("it is snoozed", || waiting(&user).len() == 1);
    assert_eq!(waiting(&user)[0]["id"], set["id"]);
    assert_eq!(user.read(".played"), "sound\n");
    assert_silent(&user, &mut rings);
    assert_eq!(chat.screen().matches("tea <b>").count(), 1);
}

#[test]
fn a_chat_rings_by_itself() {
    let user = sandbox();
    let chat = Terminal::run(&user, &["chat"]);
    chat.answer("Ctrl-D", "\n>", &[]);
    remind(&user, "stretch", "PT1S");
    chat.answer("Reminder: stretch", "\n>", &[]);
    assert_eq!(waiting(&user), [Value::Null; 0]);
}

#[test]
fn what_was_missed_after_a_kill_is_told_once_as_late() {
    let user = sandbox();
    let served = Served::start(&user);
    let set = remind(&user, "pills", "PT2S");
    drop(served);
    outwait(&set);

    let served = Served::start(&user);
    eventually("it rings with nobody listening", || waiting(&user).is_empty());
    drop(served);
    let served = Served::start(&user);
    let ring = listen(&served).next().unwrap();
    assert_eq!((&ring["text"], &ring["late"]), (&json!("pills"), &json!(true)));
    assert!(ring["title"].as_str().unwrap().contains("missed"), "{ring}");
    assert_silent(&user, &mut listen(&served));
}

#[test]
fn a_repeating_one_keeps_its_course_when_it_is_snoozed() {
    let user = sandbox();
    let served = Served::start(&user);
    let mut rings = listen(&served);
    let args = json!({"when": "PT2S", "text": "water", "repeat": "FREQ=DAILY"});
    api(&served, "POST /call", json!({"tool": "set_reminder", "args": args}));
    let id = rings.next().unwrap()["id"].take();
    let snooze = format!("POST /reminders/{id}/snooze");
    assert_eq!(api(&served, &snooze, Value::Null), api(&served, &snooze, Value::Null));
    let [copy, tomorrows] = &waiting(&user)[..] else { panic!("{:?}", waiting(&user)) };
    assert_eq!((&tomorrows["id"], &tomorrows["repeat"]), (&id, &json!("FREQ=DAILY")));
    assert_eq!((&copy["text"], &copy["repeat"]), (&json!("water"), &Value::Null));
    call(&user, "cancel_reminder", json!({"id": copy["id"]}));
    assert_eq!((send(&served, &snooze, Value::Null).0, waiting(&user).len()), (404, 1));
}

#[test]
fn in_another_time_zone_a_time_of_day_moves_and_a_timer_does_not() {
    let mut user = sandbox();
    user.set("TZ", "Asia/Seoul");
    let served = Served::start(&user);
    eventually("the zone is noted", || user.read(".jipsa/schedule/zone") == "Asia/Seoul");
    remind(&user, "wake", "2040-07-01T07:00");
    let timer = remind(&user, "roast", "PT5H");
    drop(served);

    user.set("TZ", "America/New_York");
    let _served = Served::start(&user);
    eventually("it has moved", || waiting(&user)[1]["due"] == "2040-07-01T07:00:00-04:00");
    let instant = |it: &Value| it["due"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
    assert_eq!(instant(&waiting(&user)[0]), instant(&timer));
}

#[test]
fn with_nothing_running_a_service_starts_and_makes_way_for_the_users_own() {
    let mut user = sandbox();
    let unsure = "only if Jipsa is running";
    user.run(&["call", "set_reminder", r#"{"when": "PT9H"}"#]).exits(0).says(unsure);

    user.unset("JIPSA_BACKGROUND");
    let run = user.run(&["call", "set_reminder", r#"{"when": "PT1S", "text": "eggs"}"#]).exits(0);
    assert!(!run.stdout.contains(unsure));
    eventually("it rings", || waiting(&user).len() == 1);

    let mut served = Served::start(&user);
    assert_eq!(listen(&served).next().unwrap()["text"], "eggs");
    Command::new("kill").arg(served.process.id().to_string()).status().unwrap();
    served.process.wait().unwrap();

    // It is handed back, and ends with its home.
    let lock = std::fs::File::open(user.path(".jipsa/service.lock")).unwrap();
    assert!(lock.try_lock().is_err());
    drop(user);
    eventually("it ends", || lock.try_lock().is_ok());
}

#[test]
fn a_daily_one_that_was_long_missed_rings_once_and_keeps_its_hour_across_summer_time() {
    let mut user = sandbox();
    user.set("TZ", "America/New_York");
    for day in ["2020-01-15", "2020-07-15"] {
        let args = json!({"when": format!("{day}T09:00"), "text": day, "repeat": "FREQ=DAILY"});
        let mut set = user.program("faketime");
        set.args([day, env!("CARGO_BIN_EXE_jipsa"), "call", "set_reminder", &args.to_string()]);
        assert!(set.output().unwrap().status.success());
    }
    let served = Served::start(&user);
    let mut rings = listen(&served);
    for due in ["2020-01-15T09:00:00-05:00", "2020-07-15T09:00:00-04:00"] {
        assert_eq!(rings.next().unwrap()["due"], due);
    }
    assert_silent(&user, &mut rings);
    let hours = waiting(&user).into_iter().map(|it| it["due"].as_str().unwrap()[11..16].to_owned());
    assert_eq!(Vec::from_iter(hours), ["09:00"; 2]);
}

#[test]
fn any_sentence_resumes_ringing_and_its_own_time_zone_moves_nothing() {
    let mut user = sandbox();
    user.set("TZ", "Asia/Seoul");
    let served = Served::start(&user);
    eventually("the zone is noted", || user.read(".jipsa/schedule/zone") == "Asia/Seoul");
    remind(&user, "wake", "2040-07-01T07:00");
    drop(served);
    remind(&user, "eggs", "PT1S");

    user.set("TZ", "UTC");
    user.unset("JIPSA_BACKGROUND");
    user.ask("what time is it", &[]).exits(0);
    eventually("it rings", || waiting(&user).len() == 1);
    assert_eq!(waiting(&user)[0]["due"], "2040-06-30T22:00:00+00:00");
}
