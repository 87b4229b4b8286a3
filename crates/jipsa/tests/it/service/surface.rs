//! What scripts and other agents rely on. A release may add to these snapshots, and take nothing
//! away.

use jipsa_testkit::{Sandbox, Served};

use super::get;
use crate::sandbox;

/// The help of a command, and then of each command under it.
fn help(user: &Sandbox, command: &[&str]) -> String {
    let own = user.run(&[command, &["--help"]].concat()).exits(0).stdout;
    let listed = own.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.map_while(|line| line.strip_prefix("  ")?.split(' ').next());
    let inner = listed.filter(|name| !name.is_empty());
    let inner: String = inner.map(|name| help(user, &[command, &[name]].concat())).collect();
    format!("# {}\n\n{own}\n{inner}", [&["jipsa"], command].concat().join(" "))
}

#[test]
fn the_command_line() {
    insta::assert_snapshot!(help(&sandbox(), &[]));
}

#[test]
fn the_tools() {
    let tools = sandbox().run(&["tools", "--json"]).exits(0).json();
    insta::assert_snapshot!(format!("{:#}", tools["tools"]));
}

#[test]
fn the_api() {
    let user = sandbox();
    let mut schema = get(&Served::start(&user), "/openapi.json");
    schema["info"]["version"].take();
    insta::assert_snapshot!(format!("{schema:#}"));
}
