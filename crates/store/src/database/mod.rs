mod connection;
mod no_room;
mod schema;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jipsa_messages::{Kind, Problem, problem};
use parking_lot::Mutex;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, ErrorCode, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::connection::Opened;
use crate::{Home, damage, file};

/// The user's database. It is open only while in use, and many commands never need it.
#[derive(Debug)]
pub struct Store {
    pub(crate) home: Home,
    path: PathBuf,
    opened: Arc<Mutex<Option<Opened>>>,
    /// Why the disk last refused a write.
    unsaved: Mutex<Option<Problem>>,
}

impl Store {
    pub fn of(home: &Home) -> Self {
        let path = home.data("jipsa.db");
        Self { home: home.clone(), path, opened: Arc::default(), unsaved: Mutex::default() }
    }

    /// Fails if a newer Jipsa has written this home. It takes no lock and changes no file.
    pub fn refuse_newer(&self) -> Result<(), Problem> {
        let version = connection::peek(&self.path).and_then(|db| schema::version(&db));
        // Any other fault is for the command that needs the database to find.
        self.admit(version.unwrap_or_default())
    }

    /// Whether the first release made this database, for a default that has changed since.
    pub fn is_from_first_release(&self) -> Result<bool, Problem> {
        self.read(|db| Ok(schema::mark(db)? != schema::MARK))
    }

    /// Looks for damage, and lists the databases that were kept aside for it.
    pub fn check(&self) -> Result<Vec<PathBuf>, Problem> {
        self.read(|db| damage::search(db))?;
        Ok(self.kept_aside().collect())
    }

    /// Why the disk refused a write since this was last asked, for work that went on to tell the user.
    pub fn take_unsaved(&self) -> Option<Problem> {
        self.unsaved.lock().take()
    }

    pub(crate) fn kept_aside(&self) -> impl Iterator<Item = PathBuf> {
        damage::kept(&self.path)
    }

    pub(crate) fn with<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        let mut slot = self.opened.lock();
        let outcome = self.take(&mut slot).and_then(|opened| self.run(&mut slot, opened, work));
        if let Some(problem) = outcome.as_ref().err().filter(|it| it.kind().is_unsaved()) {
            *self.unsaved.lock() = Some(problem.clone());
        }
        outcome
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

    /// Like [`Self::with`], but creates no database just to find it empty, and reads even where
    /// nothing can be written. The database may then be of an earlier version.
    pub(crate) fn read<T: Default>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        if !self.path.exists() {
            return Ok(T::default());
        }
        let mut slot = self.opened.lock();
        match self.take(&mut slot) {
            Ok(opened) => self.run(&mut slot, opened, work),
            Err(problem) if problem.kind().is_unsaved() => {
                no_room::read(&self.path, work).map_err(|cause| self.failed(cause))
            }
            Err(problem) => Err(problem),
        }
    }

    /// Like [`Self::read`], for work that deletes. No byte of what it deleted stays in the file or
    /// its journal, and it is done on a full disk too.
    pub(crate) fn erase<T: Default>(
        &self,
        work: impl Fn(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        if !self.path.exists() {
            return Ok(T::default());
        }
        let scrubbing = |db: &mut Connection| {
            let erased = work(db)?;
            // Deleting zeroes a row, but not the copies that were left behind when it was moved.
            if let Err(cause) = db.execute_batch("VACUUM") {
                tracing::debug!(%cause, "the database was not compacted");
            }
            db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").map(|()| erased)
        };
        match self.with(scrubbing) {
            Err(problem) if problem.kind() == Kind::DiskFull => {
                let mut slot = self.opened.lock();
                *slot = None;
                no_room::erase(&self.path, work).map_err(|cause| {
                    tracing::debug!(%cause, "nothing was erased in place");
                    problem
                })
            }
            outcome => outcome,
        }
    }

    /// The connection in `slot` if its file is still the database, or else a new one.
    fn take(&self, slot: &mut Option<Opened>) -> Result<Opened, Problem> {
        if let Some(current) = slot.take().and_then(|opened| opened.if_still_of(&self.path)) {
            return Ok(current);
        }
        let opened = self.open()?;
        connection::close_when_idle(Arc::downgrade(&self.opened), self.path.clone());
        Ok(opened)
    }

    fn run<T>(
        &self,
        slot: &mut Option<Opened>,
        mut opened: Opened,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        match opened.run(work) {
            Err(cause) if damage::is_damage(&cause) => Err(self.replace(opened)),
            outcome => {
                *slot = Some(opened);
                outcome.map_err(|cause| self.failed(cause))
            }
        }
    }

    fn open(&self) -> Result<Opened, Problem> {
        // Switching to WAL ignores the busy time-out, so first openers must take turns.
        let lock = file::lock(&self.path)?;
        if !self.path.exists() {
            self.install(&self.draft()?)?;
        } else if damage::is_emptied(&self.path) {
            return Err(self.start_anew());
        }
        let mut opened = Opened::connect(&self.path).map_err(|cause| self.failed(cause))?;
        match opened.run(schema::prepare) {
            Ok(version) => match self.admit(version) {
                Ok(()) => Ok(opened),
                Err(problem) => {
                    opened.abandon();
                    Err(problem)
                }
            },
            Err(cause) if damage::is_damage(&cause) => {
                drop(lock);
                Err(self.replace(opened))
            }
            Err(cause) => Err(self.failed(cause)),
        }
    }

    /// Makes a database beside the real one, which is then never empty unless it was damaged.
    fn draft(&self) -> Result<PathBuf, Problem> {
        let draft = self.path.with_added_extension("new");
        // SQLite would let other users read it. Its journal takes on this file's mode.
        file::write(&draft, b"")?;
        let made = connection::connect(&draft).and_then(|mut db| schema::create(&mut db));
        made.map_err(|cause| self.failed(cause)).map(|()| draft)
    }

    fn install(&self, draft: &Path) -> Result<(), Problem> {
        // The journal of a database that was deleted would be taken for this one's.
        for suffix in ["-wal", "-shm"] {
            fs::remove_file(damage::with_suffix(&self.path, suffix)).ok();
        }
        jipsa_platform::files::replace(draft, &self.path)
            .map_err(|cause| file::unwritable(&self.path, cause))
    }

    fn admit(&self, version: u32) -> Result<(), Problem> {
        if version > schema::VERSION {
            return Err(problem!("database_too_new", path = self.path.display()));
        }
        Ok(())
    }

    fn replace(&self, damaged: Opened) -> Problem {
        let file = damaged.abandon();
        match file::lock(&self.path) {
            Ok(_lock) if file == connection::identity(&self.path) => self.start_anew(),
            // Another process was first.
            Ok(_lock) => self.damaged(&self.kept_aside().last().unwrap_or_default()),
            Err(problem) => problem,
        }
    }

    /// Keeps a damaged database aside, starts a new one from its remains, and says so.
    fn start_anew(&self) -> Problem {
        let renew = || {
            let draft = self.draft()?;
            let kept =
                damage::keep_aside(&self.path).map_err(|it| file::unwritable(&self.path, it))?;
            let salvaged =
                connection::connect(&draft).and_then(|mut new| damage::salvage(&kept, &mut new));
            if let Err(cause) = salvaged {
                tracing::debug!(%cause, "nothing was salvaged");
            }
            self.install(&draft).map(|()| kept)
        };
        match renew() {
            Ok(kept) => self.damaged(&kept),
            // Not the disk's own problem, which work goes on after.
            Err(cause) => {
                problem!(Unavailable: "database_stuck", path = self.path.display(), cause = cause)
            }
        }
    }

    fn damaged(&self, kept: &Path) -> Problem {
        problem!(Unavailable: "database_damaged", path = self.path.display(), kept = kept.display())
    }

    fn failed(&self, cause: rusqlite::Error) -> Problem {
        let [_, folder] = self.home.folders();
        let refusal = match cause.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Some(file::disk_full(folder)),
            Some(ErrorCode::ReadOnly) => {
                Some(file::probe(folder).err().unwrap_or_else(|| file::read_only(&self.path)))
            }
            // SQLite doesn't say why.
            Some(ErrorCode::SystemIoFailure | ErrorCode::CannotOpen) => file::probe(folder).err(),
            _ => None,
        };
        refusal.unwrap_or(
            problem!(Internal: "database_failed", path = self.path.display(), cause = cause),
        )
    }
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
