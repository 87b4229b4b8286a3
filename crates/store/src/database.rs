use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use jipsa_messages::{Problem, problem};
use rusqlite::config::DbConfig;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OpenFlags, ToSql, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;
use url::Url;

use crate::{Home, damage, file};

/// In order. A released migration is never edited: add the next number.
const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/001_start.sql"),
    include_str!("../migrations/002_conversation_servers.sql"),
];

/// The user's database. It is opened when first used, since many commands never need it.
#[derive(Debug)]
pub struct Store {
    path: PathBuf,
    opened: Mutex<Option<Opened>>,
}

#[derive(Debug)]
struct Opened {
    connection: Connection,
    /// Which file it has open, since another process may put a new one in its place.
    file: Option<u64>,
}

impl Store {
    pub fn of(home: &Home) -> Self {
        Self { path: home.data("jipsa.db"), opened: Mutex::default() }
    }

    /// Fails if a newer Jipsa has written this home. It takes no lock and changes no file.
    pub fn refuse_newer(&self) -> Result<(), Problem> {
        let peek = || {
            let url = Url::from_file_path(&self.path).ok()?;
            let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
            version(&Connection::open_with_flags(format!("{url}?immutable=1"), flags).ok()?).ok()
        };
        // Any other fault is for the command that needs the database to find.
        self.admit(peek().unwrap_or_default())
    }

    /// Looks for damage, and lists the databases that were kept aside for it.
    pub fn check(&self) -> Result<Vec<PathBuf>, Problem> {
        self.read(|db| damage::search(db))?;
        Ok(damage::kept(&self.path).collect())
    }

    pub(crate) fn with<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        let mut slot = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let current = slot.take().filter(|opened| opened.file == identity(&self.path));
        let mut opened = current.map_or_else(|| self.open(), Ok)?;
        match work(&mut opened.connection) {
            Err(cause) if damage::is_damage(&cause) => Err(self.replace(opened, cause)),
            outcome => {
                *slot = Some(opened);
                outcome.map_err(|cause| self.failed(cause))
            }
        }
    }

    /// Like [`Self::with`], but doesn't wait for the disk. What it writes outlives the process, and
    /// is safe from a power cut once a write by [`Self::with`] has followed.
    pub(crate) fn with_unflushed<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        self.with(|db| {
            db.execute_batch("PRAGMA synchronous = NORMAL")?;
            let outcome = work(db);
            db.execute_batch("PRAGMA synchronous = FULL").and(outcome)
        })
    }

    /// Like [`Self::with`], but creates no database just to find it empty.
    pub(crate) fn read<T: Default>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        if self.path.exists() { self.with(work) } else { Ok(T::default()) }
    }

    fn open(&self) -> Result<Opened, Problem> {
        // Switching to WAL ignores the busy time-out, so first openers must take turns.
        let lock = file::lock(&self.path)?;
        let mut opened = self.connect()?;
        match migrate(&mut opened.connection) {
            Ok(version) => match self.admit(version) {
                Ok(()) => Ok(opened),
                Err(problem) => {
                    opened.abandon();
                    Err(problem)
                }
            },
            Err(cause) if damage::is_damage(&cause) => {
                drop(lock);
                Err(self.replace(opened, cause))
            }
            Err(cause) => Err(self.failed(cause)),
        }
    }

    fn connect(&self) -> Result<Opened, Problem> {
        if !self.path.exists() {
            // SQLite would let other users read it. Its journal takes on this file's mode.
            file::write(&self.path, b"")?;
        }
        let mut connection = Connection::open(&self.path).map_err(|cause| self.failed(cause))?;
        connection.busy_timeout(Duration::from_secs(20)).map_err(|cause| self.failed(cause))?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        Ok(Opened { connection, file: identity(&self.path) })
    }

    fn admit(&self, version: u32) -> Result<(), Problem> {
        if version as usize > MIGRATIONS.len() {
            return Err(problem!("database_too_new", path = self.path.display()));
        }
        Ok(())
    }

    /// Keeps a damaged database aside, starts a new one from its remains, and says so.
    fn replace(&self, damaged: Opened, cause: rusqlite::Error) -> Problem {
        let file = damaged.file;
        damaged.abandon();
        let replace = || {
            let _lock = file::lock(&self.path)?;
            if file != identity(&self.path) {
                // Another process was first.
                return Ok(damage::kept(&self.path).last().unwrap_or_default());
            }
            let kept = damage::keep_aside(&self.path).map_err(|_| self.failed(cause))?;
            let salvaged = self.connect().and_then(|Opened { connection: mut new, .. }| {
                let salvaged = migrate(&mut new).and_then(|_| damage::salvage(&kept, &mut new));
                salvaged.map_err(|cause| self.failed(cause))
            });
            if let Err(problem) = salvaged {
                tracing::debug!(%problem, "nothing was salvaged");
            }
            Ok(kept)
        };
        replace().map_or_else(
            |problem| problem,
            |kept| problem!("database_damaged", path = self.path.display(), kept = kept.display()),
        )
    }

    fn failed(&self, cause: rusqlite::Error) -> Problem {
        problem!("database_failed", path = self.path.display(), cause = cause)
    }
}

impl Opened {
    /// Closes it without copying the journal into the file, as closing otherwise does.
    fn abandon(self) {
        self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).ok();
    }
}

/// Brings the database up to date, unless it is newer. Returns the version that it had.
fn migrate(connection: &mut Connection) -> rusqlite::Result<u32> {
    let version = version(connection)?;
    if version as usize > MIGRATIONS.len() {
        return Ok(version);
    }
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
    )?;
    for (number, migration) in (1u32..).zip(MIGRATIONS).skip(version as usize) {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", number)?;
        transaction.commit()?;
        // An older Jipsa looks for the version in the file, and not in the journal.
        connection.execute_batch("PRAGMA wal_checkpoint")?;
    }
    Ok(version)
}

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn identity(path: &Path) -> Option<u64> {
    path.metadata().ok().as_ref().map(jipsa_platform::files::identity)
}

/// A column that holds JSON.
pub(crate) struct Json<T>(pub(crate) T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0)
            .map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?;
        text.to_sql(target)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

/// The present moment in ISO 8601, to the second.
pub(crate) fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}
