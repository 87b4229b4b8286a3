//! A damaged database is kept aside as it is, and a new one gets what can still be read.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rusqlite::types::Value;
use rusqlite::{Connection, Error, ErrorCode, OpenFlags, ffi, params_from_iter};

pub(crate) fn is_damage(cause: &Error) -> bool {
    matches!(cause.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

/// Whether the file is shorter than any database. SQLite would take it for a new one.
pub(crate) fn is_emptied(path: &Path) -> bool {
    const SMALLEST_PAGE: u64 = 512;
    path.metadata().is_ok_and(|it| it.len() < SMALLEST_PAGE)
}

/// Reads the whole database, and fails as a query that met the damage would.
pub(crate) fn search(db: &Connection) -> rusqlite::Result<()> {
    match db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(()),
        fault => Err(Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_CORRUPT), Some(fault))),
    }
}

/// The files that were kept aside from `path`, oldest first.
pub(crate) fn kept(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(|number| aside(path, number)).take_while(|kept| kept.exists())
}

/// Where to keep the next one.
pub(crate) fn next_kept(path: &Path) -> PathBuf {
    aside(path, kept(path).count() + 1)
}

/// Moves a database to a name that no other has, and returns that.
pub(crate) fn keep_aside(path: &Path) -> io::Result<PathBuf> {
    let kept = next_kept(path);
    // The journal goes first: a new database would discard it.
    for suffix in ["-wal", "-shm", ""] {
        match fs::rename(with_suffix(path, suffix), with_suffix(&kept, suffix)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
    }
    Ok(kept)
}

/// Copies every row that can be reached.
pub(crate) fn salvage(damaged: &Path, new: &mut Connection) -> rusqlite::Result<()> {
    if is_emptied(damaged) {
        // Opening it would delete its journal, which is all that is left.
        return Ok(());
    }
    let old = Connection::open_with_flags(damaged, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // Otherwise SQLite reads nothing of a file that was cut short.
    old.pragma_update(None, "writable_schema", true)?;
    let new = new.transaction()?;
    let tables: Vec<String> = new
        .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid")?
        .query_map([], |row| row.get(0))?
        .collect::<Result<_, _>>()?;
    for table in tables {
        // A scan ends at a damaged page, so the rows beyond it are reached from the other end.
        let copied = copy(&old, &new, &table, "ASC").or_else(|_| copy(&old, &new, &table, "DESC"));
        if let Err(cause) = copied {
            tracing::debug!(table, %cause, "not all of a table was salvaged");
        }
    }
    new.commit()
}

fn copy(old: &Connection, new: &Connection, table: &str, order: &str) -> rusqlite::Result<()> {
    let mut select = old.prepare(&format!("SELECT * FROM {table} ORDER BY rowid {order}"))?;
    let (columns, count) =
        (Vec::from_iter(select.column_names()).join(", "), select.column_count());
    let slots = vec!["?"; count].join(", ");
    let mut insert = new.prepare(&format!("INSERT INTO {table} ({columns}) VALUES ({slots})"))?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let values: Result<Vec<Value>, _> = (0..count).map(|column| row.get(column)).collect();
        // One that is garbled, or is there already, or has lost its conversation, is refused.
        values.and_then(|values| insert.execute(params_from_iter(values))).ok();
    }
    Ok(())
}

/// One of the files that SQLite keeps beside a database.
pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn aside(path: &Path, number: usize) -> PathBuf {
    path.with_added_extension(format!("damaged-{number}"))
}
