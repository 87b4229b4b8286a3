//! A child process that takes everything it started along when it ends.

use std::io;
use std::process::{ExitStatus, Output, Stdio};
use std::time::Duration;

use process_wrap::tokio::{self as wrap, ChildWrapper, CommandWrap};
use tokio::io::AsyncReadExt;
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::time::timeout;

/// A child and its descendants. They end when this is dropped, and when Jipsa is killed.
pub struct Tree {
    leader: Box<dyn ChildWrapper>,
    #[cfg(unix)]
    warden: Option<tokio::process::Child>,
    #[cfg(unix)]
    descendants: unix::Descendants,
    is_killed: bool,
}

pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Tree {
    pub fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        // As a group it can be ended whole, and a Ctrl-C meant for one turn doesn't reach it.
        #[cfg(unix)]
        command.wrap(wrap::ProcessGroup::leader());
        #[cfg(windows)]
        command
            .wrap(wrap::CreationFlags(crate::process::NO_WINDOW))
            .wrap(wrap::KillOnDrop)
            .wrap(wrap::JobObject);
        let leader = command.spawn()?;
        let mut tree = Self {
            #[cfg(unix)]
            warden: leader.id().and_then(|group| warden(group).ok()),
            #[cfg(unix)]
            descendants: unix::Descendants::default(),
            leader,
            is_killed: false,
        };
        let leader = &mut tree.leader;
        match (leader.stdin().take(), leader.stdout().take(), leader.stderr().take()) {
            (Some(stdin), Some(stdout), Some(stderr)) => {
                Ok((tree, Pipes { stdin, stdout, stderr }))
            }
            _ => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    /// Runs a command with no input to its end.
    pub async fn output(command: Command) -> io::Result<Output> {
        let (mut tree, mut pipes) = Self::spawn(command)?;
        drop(pipes.stdin);
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        tokio::try_join!(
            pipes.stdout.read_to_end(&mut stdout),
            pipes.stderr.read_to_end(&mut stderr)
        )?;
        Ok(Output { status: tree.leader.inner_mut().wait().await?, stdout, stderr })
    }

    /// Notes who is in the tree. One that left the process group, as a browser does, can be traced
    /// only while its parent lives, so call this before telling the child to leave.
    pub fn survey(&mut self) {
        #[cfg(unix)]
        if let Some(leader) = self.leader.id() {
            self.descendants.add_those_of(leader);
        }
    }

    /// The child's status if it has ended, whatever its descendants do.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.leader.inner_mut().try_wait().ok()?
    }

    /// Waits for the child, then asks it to end, then ends it. Gives its status if it went unasked.
    pub async fn end(&mut self, patience: Duration) -> Option<ExitStatus> {
        let status = timeout(patience, self.leader.wait()).await.ok().and_then(Result::ok);
        #[cfg(unix)]
        if status.is_none() && self.leader.signal(libc::SIGTERM).is_ok() {
            timeout(patience, self.leader.wait()).await.ok();
        }
        self.kill();
        status
    }

    fn kill(&mut self) {
        // Once only: afterwards the group's number may be somebody else's.
        if std::mem::replace(&mut self.is_killed, true) {
            return;
        }
        self.survey();
        // It fails when nobody is left.
        self.leader.start_kill().ok();
        #[cfg(unix)]
        self.descendants.kill();
        #[cfg(unix)]
        drop(self.warden.take());
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Ends a process group once its own input closes, which the system sees to however Jipsa dies.
#[cfg(unix)]
fn warden(group: u32) -> io::Result<tokio::process::Child> {
    let script = r#"read -r _; kill -s TERM -- "-$1" && sleep 1 && kill -s KILL -- "-$1""#;
    Command::new("/bin/sh")
        .args(["-c", script, "jipsa-warden", &group.to_string()])
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .kill_on_drop(true)
        .spawn()
}

#[cfg(unix)]
mod unix {
    use sysinfo::{Pid, ProcessesToUpdate};

    use crate::process::look_at;

    /// Each with its start time, which tells it from a later process of the same number.
    #[derive(Default)]
    pub(super) struct Descendants(Vec<(Pid, u64)>);

    impl Descendants {
        pub(super) fn add_those_of(&mut self, ancestor: u32) {
            let Some(system) = look_at(ProcessesToUpdate::All) else { return };
            let mut parents = vec![Pid::from_u32(ancestor)];
            while let Some(parent) = parents.pop() {
                for child in system.processes().values().filter(|p| p.parent() == Some(parent)) {
                    parents.push(child.pid());
                    self.0.push((child.pid(), child.start_time()));
                }
            }
        }

        pub(super) fn kill(&self) {
            for &(pid, started) in &self.0 {
                let Some(system) = look_at(ProcessesToUpdate::Some(&[pid])) else { return };
                if let Some(process) = system.process(pid).filter(|p| p.start_time() == started) {
                    process.kill();
                }
            }
        }
    }
}
