//! Starting a helper process that answers over its standard input and output.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Child, Stdio};
use std::{env, io};

use crate::process::windowless;

/// What loading a program can depend on. The rest of the environment may hold secrets.
const INHERITED: [&str; 4] = ["PATH", "SystemRoot", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];

/// Starts it without a console window and out of reach of Ctrl+C, so that its parent alone decides
/// when it ends.
pub fn spawn(program: &Path, args: &[OsString]) -> io::Result<Child> {
    let mut command = windowless(program);
    command
        .args(args)
        .env_clear()
        .envs(INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?))))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.spawn()
}
