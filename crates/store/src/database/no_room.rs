//! The database on a disk that is full or read-only.
//!
//! Even to read, SQLite makes a file through which processes share the journal. A connection that
//! has the database to itself keeps that in memory.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use super::connection::{connect, peek};
use super::schema;
use crate::damage::with_suffix;
use crate::file;

pub(super) fn read<T>(
    path: &Path,
    work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    let _turn = file::lock(path).ok();
    let has_journal = with_suffix(path, "-wal").metadata().is_ok_and(|it| it.len() > 0);
    let mut db = connect(path)
        .and_then(readable)
        .or_else(|_| connect_alone(path))
        .or_else(|cause| if has_journal { Err(cause) } else { peek(path) })?;
    db.pragma_update(None, "query_only", true)?;
    work(&mut db)
}

/// Changes the file in place, since there is no room for a journal. A crash in that moment would
/// damage it, so this is only for giving up what the user wants gone.
pub(super) fn erase<T>(
    path: &Path,
    work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    let _turn = file::lock(path).ok();
    let mut db = connect_alone(path)?;
    // Nobody is using it, and its room may be needed to move the journal into the database.
    fs::remove_file(with_suffix(path, "-shm")).ok();
    db.execute_batch("PRAGMA journal_mode = MEMORY")?;
    let version = schema::version(&db)?;
    let outcome = schema::migrate(&mut db, version, schema::ERASABLE).and_then(|()| work(&mut db));
    // If this fails, the next to open it does it.
    db.execute_batch("PRAGMA journal_mode = WAL").ok();
    outcome
}

/// Waits until no other process has it open.
fn connect_alone(path: &Path) -> rusqlite::Result<Connection> {
    let db = connect(path)?;
    db.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    readable(db)
}

fn readable(db: Connection) -> rusqlite::Result<Connection> {
    schema::version(&db).map(|_| db)
}
