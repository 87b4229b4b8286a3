use jipsa_testkit::{Desktop, Sandbox, Say, Served};
use serde_json::{Value, json};

use super::{assert_gone, holding};
use crate::service::send;
use crate::{sandbox, with_model};

fn token(user: &Sandbox) -> String {
    user.run(&["token", "--rotate"]).exits(0).stdout.trim().to_owned()
}

#[test]
fn a_locked_keychain_is_reported_and_never_replaced_by_a_file() {
    let (mut user, model) = with_model([Say::text("Yes"), Say::text("Yes")]);
    let mut desktop = Desktop::start(&mut user);
    desktop.start_keychain(&user);
    let setup = ["setup", "--provider", "groq", "--url", &model.url(), "--key-stdin"];
    user.run_with_input(&setup, "gsk_first").exits(0);
    let served = Served::start(&user);

    let lock = "call --session --dest org.freedesktop.secrets --object-path /org/freedesktop/secrets \
        --method org.freedesktop.Secret.Service.Lock";
    let login = json!(["/org/freedesktop/secrets/collection/login"]).to_string();
    let locked = user.program("gdbus").args(lock.split_whitespace()).arg(login).output();
    assert!(locked.unwrap().status.success());

    user.run_with_input(&setup, "gsk_second").exits(1).says("keychain is locked");
    assert_gone(&user, "gsk_");
    user.run(&["token"]).exits(1).says("keychain is locked");
    user.run(&["doctor", "--json"]).exits(1).says("keychain_locked");
    let (_, forgotten) = send(&served, "DELETE /settings/model", Value::Null);
    assert_eq!(forgotten["error"]["code"], "keychain_locked");
}

#[test]
fn each_way_of_having_no_keychain_means_the_file() {
    let mut user = sandbox();
    let is_in_file =
        |user: &Sandbox| holding(user, token(user)) == [user.path(".jipsa/secrets.json")];
    assert!(is_in_file(&user), "no bus");
    let desktop = Desktop::start(&mut user);
    assert!(is_in_file(&user), "a bus without the service");
    drop(desktop);
    assert!(is_in_file(&user), "a bus that has ended");
}
