use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use jipsa_messages::{Problem, problem};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, ToSql, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Home, file};

/// In order. A released migration is never edited: add the next number.
const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/001_start.sql"),
    include_str!("../migrations/002_conversation_servers.sql"),
];

/// The user's database. It is opened when first used, since many commands never need it.
#[derive(Debug)]
pub struct Store {
    path: PathBuf,
    connection: Mutex<Option<Connection>>,
}

impl Store {
    pub fn of(home: &Home) -> Self {
        Self { path: home.data("jipsa.db"), connection: Mutex::default() }
    }

    pub(crate) fn with<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        let mut slot = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        let connection = match &mut *slot {
            Some(connection) => connection,
            None => slot.insert(self.open()?),
        };
        work(connection).map_err(|cause| self.failed(cause))
    }

    /// Like [`Self::with`], but creates no database just to find it empty.
    pub(crate) fn read<T: Default>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        if self.path.exists() { self.with(work) } else { Ok(T::default()) }
    }

    fn open(&self) -> Result<Connection, Problem> {
        // Switching to WAL ignores the busy time-out, so first openers must take turns.
        let _lock = file::lock(&self.path)?;
        if !self.path.exists() {
            // SQLite would let other users read it. Its journal takes on this file's mode.
            file::write(&self.path, b"")?;
        }
        let failed = |cause| self.failed(cause);
        let mut connection = Connection::open(&self.path).map_err(failed)?;
        connection.busy_timeout(Duration::from_secs(20)).map_err(failed)?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        let version: u32 = connection
            .pragma_query_value(None, "user_version", |row| row.get(0))
            .map_err(failed)?;
        if version as usize > MIGRATIONS.len() {
            return Err(problem!("database_too_new", path = self.path.display()));
        }
        migrate(&mut connection, version).map_err(failed)?;
        Ok(connection)
    }

    fn failed(&self, cause: rusqlite::Error) -> Problem {
        problem!("database_failed", path = self.path.display(), cause = cause)
    }
}

fn migrate(connection: &mut Connection, version: u32) -> rusqlite::Result<()> {
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;",
    )?;
    for (number, migration) in (1u32..).zip(MIGRATIONS).skip(version as usize) {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", number)?;
        transaction.commit()?;
    }
    Ok(())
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
