//! The real binary, with real servers and a real desktop. Only the model is scripted.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::print_stdout)]

mod agenda;
mod agent;
mod answers;
mod bad_input;
mod chat;
mod clock;
mod desktop;
mod faults;
mod files;
mod media;
mod planning;
mod rules;
mod servers;
mod service;
mod setup;
mod terminal;
mod typing;
mod web;

use jipsa_testkit::{ModelServer, Sandbox, Say};

fn sandbox() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_jipsa"))
}

/// A user whose model says these things in turn.
fn with_model(replies: impl IntoIterator<Item = Say>) -> (Sandbox, ModelServer) {
    let (mut user, model) = (sandbox(), ModelServer::script(replies));
    user.use_model(&model);
    (user, model)
}
