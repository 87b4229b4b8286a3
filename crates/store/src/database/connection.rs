use std::path::{Path, PathBuf};
use std::sync::Weak;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, Error, OpenFlags, TransactionBehavior};
use url::Url;

use crate::damage;

const IDLE: Duration = Duration::from_secs(2);

/// The connection that a store keeps from one use to the next.
#[derive(Debug)]
pub(super) struct Opened {
    connection: Connection,
    /// Which file it has open, since another process may put a new one in its place.
    file: Option<u64>,
    used: Instant,
}

impl Opened {
    pub(super) fn connect(path: &Path) -> rusqlite::Result<Self> {
        Ok(Self { connection: connect(path)?, file: identity(path), used: Instant::now() })
    }

    pub(super) fn run<T>(&mut self, work: impl FnOnce(&mut Connection) -> T) -> T {
        let outcome = work(&mut self.connection);
        self.used = Instant::now();
        outcome
    }

    pub(super) fn if_still_of(self, path: &Path) -> Option<Self> {
        if self.file == identity(path) && !damage::is_emptied(path) {
            return Some(self);
        }
        self.abandon();
        None
    }

    /// Closes it without copying the journal into the file, as closing otherwise does. Returns
    /// which file that was.
    pub(super) fn abandon(self) -> Option<u64> {
        self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).ok();
        self.file
    }
}

/// A process that stays must not hold on to the database: erasing on a full disk needs it alone.
pub(super) fn close_when_idle(slot: Weak<Mutex<Option<Opened>>>, path: PathBuf) {
    let watch = move || {
        loop {
            thread::sleep(IDLE);
            let Some(slot) = slot.upgrade() else { return };
            let mut slot = slot.lock();
            if slot.as_ref().is_none_or(|opened| opened.used.elapsed() >= IDLE) {
                return drop(slot.take().and_then(|opened| opened.if_still_of(&path)));
            }
        }
    };
    if let Err(cause) = thread::Builder::new().name("database".into()).spawn(watch) {
        tracing::debug!(%cause, "the database stays open");
    }
}

pub(super) fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(20))?;
    connection.set_transaction_behavior(TransactionBehavior::Immediate);
    Ok(connection)
}

/// Reads the file alone: it takes no lock, and doesn't see what is in the journal.
pub(super) fn peek(path: &Path) -> rusqlite::Result<Connection> {
    let url = Url::from_file_path(path).map_err(|()| Error::InvalidPath(path.to_owned()))?;
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    Connection::open_with_flags(format!("{url}?immutable=1"), flags)
}

pub(super) fn identity(path: &Path) -> Option<u64> {
    path.metadata().ok().as_ref().map(jipsa_platform::files::identity)
}
