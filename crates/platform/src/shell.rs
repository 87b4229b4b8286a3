//! The user's login shell.

use std::collections::BTreeMap;

/// The `PATH` that a terminal would have. A program that a launcher starts lacks what the shell's
/// start-up files add, which is where Node's and Python's version managers live.
#[cfg(unix)]
pub async fn login_path(variables: &BTreeMap<String, String>) -> Option<String> {
    use std::process::Stdio;
    use std::time::Duration;

    use process_wrap::tokio::{CommandWrap, KillOnDrop, ProcessSession};
    use tokio::io::{AsyncBufReadExt, BufReader};

    const MARK: &str = "jipsa-environment";
    const PATIENCE: Duration = Duration::from_secs(5);

    let mut command = tokio::process::Command::new(variables.get("SHELL")?);
    // `env` prints the same in every shell, where `$PATH` is a list in some.
    command.args(["-ilc", &format!("echo {MARK}; env")]).env_clear().envs(variables);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    // In a session of its own, an interactive shell can't take over the terminal.
    let mut shell =
        CommandWrap::from(command).wrap(ProcessSession).wrap(KillOnDrop).spawn().ok()?;
    let mut lines = BufReader::new(shell.stdout().take()?).split(b'\n');
    let read = async {
        while !lines.next_segment().await.ok()??.ends_with(MARK.as_bytes()) {}
        loop {
            if let Some(path) = lines.next_segment().await.ok()??.strip_prefix(b"PATH=") {
                return String::from_utf8(path.to_vec()).ok();
            }
        }
    };
    tokio::time::timeout(PATIENCE, read).await.ok()?
}

/// The `PATH` that a new terminal would have. A running program keeps the one that it began with.
#[cfg(windows)]
pub async fn login_path(_variables: &BTreeMap<String, String>) -> Option<String> {
    crate::desktop::windows::current_path()
}
