use std::fs::{self, File};

use jipsa_testkit::{Sandbox, Served};
use serde_json::Value;

use super::conversations;
use crate::sandbox;
use crate::service::{get, send};

fn cut(user: &Sandbox, file: &str, length: u64) -> Vec<u8> {
    let path = user.path(".jipsa").join(file);
    File::options().write(true).open(&path).unwrap().set_len(length).unwrap();
    fs::read(path).unwrap()
}

#[test]
fn a_database_that_was_cut_to_any_length_is_reported_and_kept_aside() {
    for length in [0, 1, 99, 4096, 10_000] {
        let user = sandbox();
        user.ask("go to github", &["-c", "c"]).exits(0);
        let left = cut(&user, "jipsa.db", length);
        user.run(&["conversations", "list"]).exits(1).says("jipsa.db.damaged-1");
        assert!(fs::read(user.path(".jipsa/jipsa.db.damaged-1")).unwrap() == left);
        user.ask("go to github", &["-c", "d"]).exits(0);
        assert_eq!(conversations(&user), ["d"]);
        user.run(&["doctor", "--json"]).says("doctor_database_kept");
    }
}

#[test]
fn a_service_reports_a_database_that_was_emptied_under_it() {
    let user = sandbox();
    user.ask("go to github", &["-c", "c"]).exits(0);
    let served = Served::start(&user);
    get(&served, "/conversations/c");
    cut(&user, "jipsa.db", 0);
    assert_eq!(send(&served, "GET /log", Value::Null).1["error"]["code"], "database_damaged");
    get(&served, "/log");
}

#[test]
fn secrets_that_were_cut_short_are_reported_kept_aside_and_salvaged() {
    let user = sandbox();
    let first = user.run(&["token", "--api"]).exits(0).stdout;
    user.run(&["token"]).exits(0);
    let length = user.read(".jipsa/secrets.json").len() as u64;
    let left = cut(&user, "secrets.json", length - 9);
    user.run(&["token", "--rotate"]).exits(1).says("secrets.json.damaged-1");
    assert_eq!(fs::read(user.path(".jipsa/secrets.json.damaged-1")).unwrap(), left);
    user.run(&["token"]).exits(1).says("--rotate");
    user.run(&["token", "--rotate"]).exits(0);
    assert_eq!(user.run(&["token", "--api"]).exits(0).stdout, first);

    for (number, junk) in (2..).zip([&b""[..], b"\0\0\0\0", b"{\"a\":\"\xea\xb0"]) {
        user.write(".jipsa/secrets.json", junk);
        user.run(&["doctor"]).exits(1).says(&format!("secrets.json.damaged-{number}"));
    }
    user.run(&["doctor", "--json"]).says("doctor_secrets_kept");
}
