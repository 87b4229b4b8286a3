//! macOS. `system` makes the calls, and the rest judges what they return.

#![cfg_attr(not(target_os = "macos"), allow(dead_code))]

mod bundles;
mod session;
mod sound;
#[cfg(target_os = "macos")]
mod system;

#[cfg(target_os = "macos")]
pub(super) use self::system::MacOs;
