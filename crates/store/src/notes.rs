//! Notes, the items of lists, and what the user has asked to have remembered.

use jiff::{SignedDuration, Timestamp};
use jipsa_messages::Problem;
use rusqlite::{Connection, OptionalExtension, Row};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Store;
use crate::reminders::At;

/// For at least so long, a finished note can be restored.
const KEPT: SignedDuration = SignedDuration::from_hours(30 * 24);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    pub id: i64,
    pub text: String,
    /// A plain note is on none.
    pub list: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Memory {
    pub id: i64,
    pub text: String,
    /// When it was last said.
    pub at: Timestamp,
}

impl Store {
    pub fn add_note(&self, text: &str, list: Option<&str>) -> Result<Note, Problem> {
        let insert = "INSERT INTO notes (text, list) VALUES (?, ?) RETURNING *";
        self.with(|db| db.query_one(insert, (text, list), Note::of))
    }

    /// Those that aren't finished, the oldest first.
    pub fn notes(&self) -> Result<Vec<Note>, Problem> {
        self.select("SELECT * FROM notes WHERE finished_at IS NULL ORDER BY id", Note::of)
    }

    /// Returns those among them that were open.
    pub fn finish_notes(&self, ids: &[i64], now: Timestamp) -> Result<Vec<Note>, Problem> {
        self.with(|db| {
            db.execute("DELETE FROM notes WHERE finished_at < ?", [At(now - KEPT)])?;
            mark(db, ids, Some(At(now)))
        })
    }

    /// Returns those among them that were finished.
    pub fn restore_notes(&self, ids: &[i64]) -> Result<Vec<Note>, Problem> {
        self.with(|db| mark(db, ids, None))
    }

    /// The same words again make no second memory.
    pub fn remember(&self, text: &str, now: Timestamp) -> Result<Memory, Problem> {
        let insert = "INSERT INTO memories (text, at) VALUES (?1, ?2)
                      ON CONFLICT (text) DO UPDATE SET at = ?2 RETURNING *";
        self.with(|db| db.query_one(insert, (text, At(now)), Memory::of))
    }

    /// The newest first.
    pub fn memories(&self) -> Result<Vec<Memory>, Problem> {
        self.select("SELECT * FROM memories ORDER BY at DESC, id DESC", Memory::of)
    }

    /// Erases those among them that there are, and returns them.
    pub fn forget(&self, ids: &[i64]) -> Result<Vec<Memory>, Problem> {
        let mut memories = self.memories()?;
        memories.retain(|memory| ids.contains(&memory.id));
        self.erase(|db| {
            let delete = |it: &Memory| db.execute("DELETE FROM memories WHERE id = ?", [it.id]);
            memories.iter().map(delete).sum::<rusqlite::Result<usize>>()
        })?;
        Ok(memories)
    }

    /// On a full disk, the database may be from before there were notes.
    fn select<T>(
        &self,
        select: &str,
        read: fn(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Problem> {
        self.read(|db| match db.table_exists(None, "notes")? {
            true => db.prepare(select)?.query_map([], read)?.collect(),
            false => Ok(Vec::new()),
        })
    }
}

fn mark(db: &mut Connection, ids: &[i64], finished: Option<At>) -> rusqlite::Result<Vec<Note>> {
    let update = "UPDATE notes SET finished_at = ?1
                  WHERE id = ?2 AND (finished_at IS NULL) != (?1 IS NULL) RETURNING *";
    let (transaction, mut notes) = (db.transaction()?, Vec::new());
    for id in ids {
        notes.extend(transaction.query_one(update, (&finished, id), Note::of).optional()?);
    }
    transaction.commit().map(|()| notes)
}

impl Note {
    fn of(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self { id: row.get("id")?, text: row.get("text")?, list: row.get("list")? })
    }
}

impl Memory {
    fn of(row: &Row<'_>) -> rusqlite::Result<Self> {
        let At(at) = row.get("at")?;
        Ok(Self { id: row.get("id")?, text: row.get("text")?, at })
    }
}
