//! The process that holds copied text after Jipsa has ended.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc;
use std::{env, thread};

use arboard::SetExtLinux;

use super::x11;
use crate::process::spawn_detached_with_input;
use crate::worker::next_request;

/// The way to the screen. The rest of the environment may hold secrets.
const INHERITED: [&str; 6] =
    ["DISPLAY", "HOME", "LD_LIBRARY_PATH", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"];

/// The text goes through a pipe, since anyone can read a process's arguments.
pub(in crate::desktop) fn start(
    (program, argument): &(PathBuf, OsString),
    text: &str,
) -> io::Result<()> {
    let (input, mut to_keeper) = io::pipe()?;
    let variables = INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?)));
    // In Jipsa's working folder, it would keep a drive from being ejected.
    spawn_detached_with_input(
        Command::new(program).arg(argument).env_clear().envs(variables).current_dir("/"),
        input,
    )?;
    writeln!(to_keeper, "{}", serde_json::json!(text))
}

pub(in crate::desktop) fn serve() -> io::Result<()> {
    let text: String = next_request().ok_or(io::ErrorKind::UnexpectedEof)?;
    let (replaced, end) = mpsc::channel();
    let logged_out = replaced.clone();
    thread::spawn(move || {
        replaced.send(arboard::Clipboard::new().and_then(|mut it| it.set().wait().text(text)))
    });
    // `arboard` would wait for ever on an X server that is gone.
    thread::spawn(move || x11::await_end().map(|()| logged_out.send(Ok(()))));
    end.recv().map_err(io::Error::other)?.map_err(io::Error::other)
}
