//! How any process of a home hands a video to the running app.
//!
//! The app listens on a port of its own, since it may have joined another process's service. A
//! caller sends one line with the key from the home, and gets one byte once the video is shown.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use jipsa_messages::{Problem, problem};
use jipsa_store::Home;
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::post::Post;

const POST: &str = "player";
const LONGEST_LINE: u64 = 256;
/// How long the app waits for a caller's line, and a caller for the app's window.
const CALLER_PATIENCE: Duration = Duration::from_secs(1);
const WINDOW_PATIENCE: Duration = Duration::from_secs(20);

/// A YouTube video, and where to start it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub video: String,
    pub second: u64,
}

/// The home's one player, until dropped.
pub struct Player {
    listener: TcpListener,
    key: String,
    _post: File,
}

#[derive(Serialize, Deserialize)]
struct Note {
    port: u16,
    key: String,
}

impl Player {
    pub fn open(home: &Home) -> Result<Self, Problem> {
        let Post::Vacant(vacancy) = Post::look(home, POST)? else {
            return Err(problem!(Conflict: "app_running"));
        };
        let failed = |cause| problem!("cannot_start", cause = cause);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(failed)?;
        let port = listener.local_addr().map_err(failed)?.port();
        let note = Note { port, key: Uuid::new_v4().simple().to_string() };
        Ok(Self { _post: vacancy.fill(&note)?, listener, key: note.key })
    }

    /// Waits for one caller, and has `show` play its video. Unless that is done, the caller turns
    /// to the browser.
    pub fn answer(&self, show: impl FnOnce(Cue) -> bool) -> io::Result<()> {
        let (mut caller, _) = self.listener.accept()?;
        if self.hear(&caller).is_ok_and(show) {
            caller.write_all(b"\n").ok();
        }
        Ok(())
    }

    fn hear(&self, caller: &TcpStream) -> io::Result<Cue> {
        caller.set_read_timeout(Some(CALLER_PATIENCE))?;
        let mut line = String::new();
        BufReader::new(caller.take(LONGEST_LINE)).read_line(&mut line)?;
        let (key, cue): (String, Cue) = serde_json::from_str(&line)?;
        let is_ours = bool::from(key.as_bytes().ct_eq(self.key.as_bytes()));
        is_ours.then_some(cue).ok_or(io::ErrorKind::PermissionDenied.into())
    }
}

impl Cue {
    /// Whether a running app has played it.
    pub(crate) fn hand_over(&self, home: &Home) -> bool {
        let note = Post::look(home, POST).ok().and_then(Post::holder);
        note.is_some_and(|note| self.send(note).is_ok())
    }

    fn send(&self, Note { port, key }: Note) -> io::Result<()> {
        let mut app = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
        app.set_read_timeout(Some(WINDOW_PATIENCE))?;
        app.write_all(format!("{}\n", serde_json::json!((key, self))).as_bytes())?;
        app.read_exact(&mut [0])
    }
}
