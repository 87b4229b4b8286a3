//! The real binary on Windows, or under Wine by `cargo xtask wine`.

#![cfg(windows)]
#![allow(clippy::unwrap_used)]

mod desktop;
mod files;
mod secrets;
mod servers;

use jipsa_testkit::Sandbox;

const JIPSA: &str = env!("CARGO_BIN_EXE_jipsa");

fn sandbox() -> Sandbox {
    Sandbox::new(JIPSA)
}
