//! A home on a small disk of its own, which is full or read-only.

use std::io::{self, ErrorKind, Read};
use std::{env, fs, thread};

use jipsa_testkit::{Sandbox, Served};
use serde_json::{Value, json};

use super::{assert_gone, conversations};
use crate::service::released::restore;
use crate::service::{api, command, events, get, send, with_documents};

const IN_NAMESPACE: &str = "JIPSA_TEST_NAMESPACE";

struct Disk<'a>(&'a Sandbox);

/// Runs the calling test again where it may mount disks, and only there calls `test`.
fn with_own_mounts(test: fn()) {
    if env::var_os(IN_NAMESPACE).is_some() {
        return test();
    }
    let name = thread::current().name().unwrap().to_owned();
    let mut again = jipsa_testkit::with_own_mounts(env::current_exe().unwrap());
    again.args(["--exact", &name]).env(IN_NAMESPACE, "1");
    let output = again.output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains(" 1 passed"), "{said}{}", String::from_utf8_lossy(&output.stderr));
}

impl<'a> Disk<'a> {
    /// Moves the user's home onto it.
    fn under(user: &'a Sandbox) -> Self {
        let disk = Self(user);
        disk.run("mv .jipsa .before && mkdir .jipsa && mount -t tmpfs -o size=8m tmpfs .jipsa");
        disk.run("cp -a .before/. .jipsa");
        disk
    }

    fn fill(&self) {
        let ballast =
            fs::File::options().create(true).append(true).open(self.0.path(".jipsa/ballast"));
        let filled = io::copy(&mut io::repeat(0).take(16 << 20), &mut ballast.unwrap());
        assert_eq!(filled.unwrap_err().kind(), ErrorKind::StorageFull);
    }

    fn run(&self, script: &str) {
        assert!(self.0.program("sh").args(["-c", script]).status().unwrap().success());
    }
}

impl Drop for Disk<'_> {
    fn drop(&mut self) {
        self.0.program("umount").args(["--lazy", ".jipsa"]).status().ok();
    }
}

/// A user with a calculator, an indexed document, a short conversation and a long one.
fn resident() -> Sandbox {
    let user = with_documents();
    user.install_stand_in("Calculator", "Name[ko]=계산기");
    user.ask("go to github", &["-c", "short"]).exits(0);
    user.write("diary.txt", "walrus ".repeat(100_000));
    user.ask("read my diary", &["-c", "long", "--attach", "diary.txt"]).exits(4);
    user
}

#[track_caller]
fn assert_works_and_says(user: &Sandbox, code: &str) {
    for flags in [&[][..], &["-c", "short"], &["-c", "new"]] {
        let done = user.ask("계산기 열어줘", flags).exits(0).done();
        assert_eq!(done["notices"].as_array().unwrap().len(), 1, "{done}");
        assert_eq!(done["notices"][0]["code"], code);
    }
    jipsa_testkit::eventually("it opened each time", || user.opened()[1..] == ["Calculator"; 3]);
    assert_eq!(conversations(user), ["long", "short"]);
    user.run(&["search", "zebra"]).exits(0).says("old.txt");
    user.run(&["log"]).exits(0).says("github");
    user.run(&["doctor", "--json"]).exits(1).says(code).says("The database is sound");
    user.run(&["routines", "save", "morning", "-c", "short", "--json"]).exits(1).says(code);
}

#[jipsa_testkit::needs_mounts]
#[test]
fn on_a_full_disk_commands_work_and_a_conversation_is_erased() {
    with_own_mounts(|| {
        let user = resident();
        let disk = Disk::under(&user);
        disk.fill();
        assert_works_and_says(&user, "disk_full");
        user.run(&["conversations", "remove", "long"]).exits(0);
        assert_gone(&user, "walrus");

        disk.run("rm .jipsa/ballast");
        assert_eq!(user.ask("go to naver", &["-c", "short"]).exits(0).done()["turn"], 2);
        user.run(&["doctor"]).says("The database is sound");
    });
}

#[jipsa_testkit::needs_mounts]
#[test]
fn on_a_read_only_disk_commands_work() {
    with_own_mounts(|| {
        let user = resident();
        let disk = Disk::under(&user);
        disk.run("mount -o remount,ro .jipsa");
        assert_works_and_says(&user, "disk_read_only");
        user.run(&["conversations", "remove", "long"]).exits(1).says("read-only");
    });
}

#[jipsa_testkit::needs_mounts]
#[test]
fn a_home_with_no_database_yet_is_read_with_no_room_to_make_one() {
    with_own_mounts(|| {
        let user = with_documents();
        let disk = Disk::under(&user);
        disk.run("rm -f .jipsa/jipsa.db*");
        let find = || user.run(&["call", "find_files", r#"{"sort": "newest"}"#]).exits(0);
        disk.fill();
        find().says("old.txt").says("disk is full");
        disk.run("mount -o remount,ro .jipsa");
        find().says("old.txt").says("read-only");
    });
}

#[jipsa_testkit::needs_mounts]
#[test]
fn a_service_carries_on_when_the_disk_fills_and_starts_on_a_full_one() {
    with_own_mounts(|| {
        let user = resident();
        let disk = Disk::under(&user);
        let served = Served::start(&user);
        get(&served, "/conversations");
        disk.fill();
        let turn = json!({"text": "계산기 열어줘", "conversation": "short"});
        let done = events(command(&served, turn)).last().unwrap();
        assert_eq!(
            (&done["status"], &done["notices"][0]["code"]),
            (&json!("ok"), &json!("disk_full"))
        );
        let (status, refusal) = send(&served, "PATCH /settings", json!({"lang": "ko"}));
        assert_eq!((status, &refusal["error"]["code"]), (507, &json!("disk_full")));
        user.run(&["conversations", "remove", "long"]).exits(0);
        assert_gone(&user, "walrus");

        drop(served);
        disk.fill();
        let served = Served::start(&user);
        user.run(&["--json"]).exits(0).says("#code=");
        api(&served, "DELETE /conversations/short", Value::Null);
        assert_eq!(get(&served, "/conversations")["conversations"], json!([]));
    });
}

#[jipsa_testkit::needs_mounts]
#[test]
fn an_earlier_release_s_home_is_read_and_erased_from_with_no_room_to_migrate() {
    with_own_mounts(|| {
        let before = conversations(&restore("3fc2415", "/home/jiho/"));
        let user = restore("3fc2415", "/home/jiho/");
        let disk = Disk::under(&user);
        disk.fill();
        assert_eq!(conversations(&user), before);
        user.run(&["conversations", "remove", &before[0]]).exits(0);
        assert_eq!(conversations(&user), before[1..]);
    });
}
