//! A helper process, and how it talks with its parent: a line of JSON a message, over its standard
//! input and output.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::process::windowless;

/// What loading a program can depend on. The rest of the environment may hold secrets.
const INHERITED: [&str; 4] = ["PATH", "SystemRoot", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];
/// Starts each reply, to tell it from whatever a library prints.
const MARK: &[u8] = b"\x1ejipsa\x1e";

/// The parent's handle on a worker, which is killed when this is dropped.
#[derive(Debug)]
pub struct Worker<Reply> {
    process: Child,
    replies: Receiver<Reply>,
}

impl<Reply: DeserializeOwned + Send + 'static> Worker<Reply> {
    /// Starts it without a console window and out of reach of Ctrl+C, so that its parent alone
    /// decides when it ends.
    pub fn start(program: &Path, args: &[OsString]) -> io::Result<Self> {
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
        let (sender, replies) = mpsc::channel();
        let mut worker = Self { process: command.spawn()?, replies };

        // A pipe can't be read with a time limit, but a channel can.
        let output = BufReader::new(worker.process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        thread::Builder::new().name("replies".into()).spawn(move || {
            let lines = output.split(b'\n').map_while(Result::ok);
            let marked = lines.filter(|line| line.starts_with(MARK));
            let mut replies = marked.map_while(|it| serde_json::from_slice(&it[MARK.len()..]).ok());
            replies.all(|reply| sender.send(reply).is_ok())
        })?;
        Ok(worker)
    }
}

impl<Reply> Worker<Reply> {
    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn send(&mut self, request: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(request)?;
        line.push(b'\n');
        self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(&line)
    }

    /// The next reply. A worker is disconnected once it has ended, or has garbled one.
    pub fn receive(&self, patience: Duration) -> Result<Reply, RecvTimeoutError> {
        self.replies.recv_timeout(patience)
    }

    /// Ends the process and says how it ended.
    pub fn stop(&mut self) -> String {
        // Killing fails only if it has ended already.
        self.process.kill().ok();
        self.process.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl<Reply> Drop for Worker<Reply> {
    fn drop(&mut self) {
        self.stop();
    }
}

/// In a worker: the next request, or `None` once the parent is gone, however it died.
pub fn next_request<Request: DeserializeOwned>() -> Option<Request> {
    serde_json::from_str(&io::stdin().lines().next()?.ok()?).ok()
}

/// In a worker: sends the parent a reply.
pub fn reply(reply: &impl Serialize) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    // A library may have left its line unfinished.
    output.write_all(b"\n")?;
    output.write_all(MARK)?;
    serde_json::to_writer(&mut output, reply)?;
    output.write_all(b"\n")?;
    output.flush()
}
