//! Sentences about what was downloaded or received.

use std::fs::File;
use std::time::{Duration, SystemTime};

use jipsa_testkit::{Sandbox, eventually};
use serde_json::json;

use super::{index, names, with_documents};

const YEAR: Duration = Duration::from_secs(365 * 86_400);

/// A user with a ledger of their own, and two downloads whose dates mislead.
fn user() -> Sandbox {
    let user = with_documents(&[("Documents/가계부.csv", "쌀,1")]);
    let now = SystemTime::now();
    for (name, date) in [("Downloads/ahead.txt", now + YEAR), ("Downloads/aged.txt", now - YEAR)] {
        File::options()
            .write(true)
            .open(user.write(name, "?"))
            .unwrap()
            .set_modified(date)
            .unwrap();
        index(&user, "Downloads");
    }
    user
}

#[test]
fn the_latest_download_is_the_one_that_came_last() {
    let user = user();
    user.ask("open my latest download", &[]).exits(0);
    eventually("it is opened", || json!(user.opened()) == json!([user.path("Downloads/aged.txt")]));
}

#[test]
fn what_was_received_goes_by_arrival_and_is_not_the_users_own() {
    let user = user();
    let listed = |sentence| names(&user.ask(sentence, &[]).exits(0).events("result")[0]["result"]);
    for sentence in [
        "오늘 받은 파일 보여줘",
        "최근 3일간 받은 파일 보여줘",
        "show the files I received in the last 3 days",
    ] {
        assert_eq!(listed(sentence), ["aged.txt", "ahead.txt"], "{sentence}");
    }
    assert!(!listed("show the files I edited in the last 3 days").contains(&"aged.txt".into()));
}
