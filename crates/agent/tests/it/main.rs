//! The agent, the gate and the hub in one process, on built-ins of every effect.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

mod clean;
mod policy;
mod rig;
mod structure;
mod toolbox;
