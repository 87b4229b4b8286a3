use rusqlite::Connection;

/// In order. A released migration is never edited: add the next number.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/001_start.sql"),
    include_str!("../../migrations/002_conversation_servers.sql"),
    include_str!("../../migrations/003_log_conversation.sql"),
    include_str!("../../migrations/004_begun.sql"),
    include_str!("../../migrations/005_log_details.sql"),
    include_str!("../../migrations/006_reminders.sql"),
    include_str!("../../migrations/007_notes.sql"),
];

pub(super) const VERSION: u32 = MIGRATIONS.len() as u32;
/// The least version that can be erased from. Later ones take room, which a full disk lacks.
pub(super) const ERASABLE: u32 = 3;
/// The `application_id` of a database that was made after the first release: "JPSA".
pub(super) const MARK: u32 = 0x4A50_5341;

pub(super) fn version(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

pub(super) fn mark(db: &Connection) -> rusqlite::Result<u32> {
    db.pragma_query_value(None, "application_id", |row| row.get(0))
}

/// Makes a connection ready for use, unless its database is newer. Returns the version it had.
pub(super) fn prepare(db: &mut Connection) -> rusqlite::Result<u32> {
    let version = version(db)?;
    if version <= VERSION {
        db.execute_batch("PRAGMA journal_mode = WAL")?;
        migrate(db, version, VERSION)?;
    }
    Ok(version)
}

/// Fills an empty file, leaving no journal beside it.
pub(super) fn create(db: &mut Connection) -> rusqlite::Result<()> {
    db.execute_batch("PRAGMA journal_mode = MEMORY")?;
    db.pragma_update(None, "application_id", MARK)?;
    migrate(db, 0, VERSION)?;
    db.execute_batch("PRAGMA journal_mode = WAL")
}

pub(super) fn migrate(db: &mut Connection, from: u32, to: u32) -> rusqlite::Result<()> {
    db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")?;
    if from >= to {
        return Ok(());
    }
    let transaction = db.transaction()?;
    MIGRATIONS[from as usize..to as usize]
        .iter()
        .try_for_each(|it| transaction.execute_batch(it))?;
    transaction.pragma_update(None, "user_version", to)?;
    transaction.commit()?;
    // An older Jipsa looks for the version in the file, and not in the journal.
    db.execute_batch("PRAGMA wal_checkpoint")
}
