use jipsa_testkit::{Desktop, ModelServer, Say, Served, peers};
use serde_json::{Value, json};

use super::with_documents;
use crate::{sandbox, with_model};

/// The codes of the checks that aren't ok, each of which must come with its cure.
fn complaints(report: &Value) -> Vec<&str> {
    let checks = report["checks"].as_array().unwrap().iter().filter(|it| it["state"] != "ok");
    let checks = checks.inspect(|check| assert!(check["hint"].is_string(), "{check}"));
    checks.map(|check| check["code"].as_str().unwrap()).collect()
}

#[test]
fn a_sound_computer_has_no_complaint() {
    let (mut user, model) = (with_documents(), ModelServer::script([Say::text("Yes")]));
    let mut desktop = Desktop::start(&mut user);
    desktop.start_sound(&user);
    desktop.start_keychain(&user);
    user.use_model(&model);
    user.use_servers(json!({"time": peers::time()}));
    let _served = Served::start(&user);
    let report = user.run(&["doctor", "--json"]).exits(0).says("server time").json();
    assert_eq!(complaints(&report), [""; 0]);
}

#[test]
fn each_fault_comes_with_its_cure() {
    let (user, _model) = with_model([Say::raw(401, "application/json", "{}")]);
    user.use_servers(json!({"gone": {"command": "no-such-program"}}));
    let _served = Served::start(&user);
    let report = user.run(&["doctor", "--json"]).exits(1).json();
    let expected = [
        "model_bad_key",
        "doctor_no_keychain",
        "doctor_no_screen",
        "doctor_no_sound",
        "doctor_no_players",
        "doctor_no_folders",
        "server_command_missing",
    ];
    assert_eq!(complaints(&report), expected);
}

#[test]
fn broken_settings_are_a_finding_too() {
    let user = sandbox();
    user.write(".jipsa/config.toml", "lang = ");
    user.run(&["doctor"]).exits(1).says("✗ settings").says("line 1");
}
