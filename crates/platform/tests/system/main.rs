//! The system's real files and processes. A child is this binary running [`child`].

#![allow(clippy::unwrap_used)]

mod files;
mod processes;

use std::io::{Write, stdout};
use std::time::Duration;
use std::{env, thread};

/// The arguments that make this binary the child. Its own come after them.
const CHILD: [&str; 4] = ["child", "--exact", "--ignored", "--"];

/// Says what it was given. Told to `stay`, it does, with its output open. Told to `fork`, it first
/// starts another that stays.
#[test]
#[ignore = "the child that the other tests start"]
#[allow(clippy::zombie_processes)]
fn child() {
    let arguments: Vec<String> = env::args().skip(1 + CHILD.len()).collect();
    writeln!(stdout(), "given {arguments:?}").unwrap();
    if arguments == ["fork"] {
        itself("stay").spawn().unwrap();
    }
    if arguments == ["fork"] || arguments == ["stay"] {
        thread::sleep(Duration::MAX);
    }
}

fn itself(order: &str) -> std::process::Command {
    let mut command = std::process::Command::new(env::current_exe().unwrap());
    command.args(CHILD).arg(order);
    command
}
