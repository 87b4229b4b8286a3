//! A server that runs as a child process.

use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use jipsa_messages::{Problem, problem};
use process_wrap::tokio::{self as wrap, ChildWrapper, CommandWrap};
use tokio::io::AsyncReadExt;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

use crate::{Variables, fingerprint};

const STDERR_TAIL: usize = 1024;
/// How long a server gets to end by itself once its input is closed.
const EXIT_PATIENCE: Duration = Duration::from_secs(1);

/// How to start one.
#[derive(Clone, PartialEq)]
pub(crate) struct Local {
    pub(crate) command: String,
    pub(crate) args: Vec<String>,
    /// Its whole environment.
    pub(crate) env: Variables,
    /// Which of those variables its settings give.
    pub(crate) own_env: BTreeSet<String>,
    pub(crate) cwd: Option<PathBuf>,
}

impl Local {
    /// Changes with the settings, but not with the terminal that Jipsa was started from.
    pub(crate) fn fingerprint(&self) -> String {
        let env: Vec<_> =
            self.env.iter().filter(|(name, _)| self.own_env.contains(*name)).collect();
        let cwd = self.cwd.as_ref().map(|cwd| cwd.to_string_lossy());
        fingerprint(&(&self.command, &self.args, env, cwd))
    }

    pub(crate) fn spawn(
        &self,
        server: &str,
    ) -> Result<(Child, (ChildStdout, ChildStdin)), Problem> {
        let not_started = |cause: &dyn std::fmt::Display| {
            problem!("server_not_started", server = server, cause = cause)
        };
        let cwd = std::path::absolute(self.cwd.as_deref().unwrap_or(".".as_ref()))
            .map_err(|cause| not_started(&cause))?;
        if !cwd.is_dir() {
            return Err(problem!("folder_not_found", name = cwd.display()));
        }
        let path = self.env.iter().find(|(name, _)| name.eq_ignore_ascii_case("PATH"));
        let program =
            which::which_in(&self.command, path.map(|(_, path)| path), &cwd).map_err(|_| {
                problem!("server_command_missing", server = server, command = self.command)
            })?;

        let mut command = Command::new(program);
        command.args(&self.args).env_clear().envs(&self.env).current_dir(cwd);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        // As a group it can be ended whole, and a Ctrl-C meant for one turn doesn't reach it.
        #[cfg(unix)]
        command.wrap(wrap::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(wrap::JobObject);
        let mut process = command.spawn().map_err(|cause| not_started(&cause))?;

        let stderr = Arc::default();
        if let Some(pipe) = process.stderr().take() {
            tokio::spawn(keep_tail(pipe, Arc::clone(&stderr)));
        }
        let pipes = process.stdout().take().zip(process.stdin().take());
        let child = Child { process, stderr };
        Ok((child, pipes.ok_or_else(|| not_started(&"no pipes"))?))
    }
}

/// A running server. Dropping it ends its whole process tree.
pub(crate) struct Child {
    process: Box<dyn ChildWrapper>,
    stderr: Arc<Mutex<VecDeque<u8>>>,
}

impl Child {
    /// Gives it a moment to end by itself, and says how it did, with the end of its stderr.
    pub(crate) async fn last_words(&mut self) -> String {
        let status = timeout(EXIT_PATIENCE, self.process.wait()).await.ok().and_then(Result::ok);
        // Lets the reader catch up with what the process wrote last.
        tokio::task::yield_now().await;
        let mut tail = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        let tail = String::from_utf8_lossy(tail.make_contiguous());
        let status = status.map(|status| format!("({status})")).unwrap_or_default();
        format!("{} {status}", tail.trim()).trim().to_owned()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if let Err(cause) = self.process.start_kill() {
            tracing::trace!(%cause, "the server had already ended");
        }
    }
}

/// Drains a pipe, which would otherwise fill up and stall the server.
async fn keep_tail(mut pipe: ChildStderr, tail: Arc<Mutex<VecDeque<u8>>>) {
    let mut buffer = vec![0; 8192];
    while let Ok(length @ 1..) = pipe.read(&mut buffer).await {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend(&buffer[..length]);
        let excess = tail.len().saturating_sub(STDERR_TAIL);
        tail.drain(..excess);
    }
}
