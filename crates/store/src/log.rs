use jipsa_messages::Problem;
use rusqlite::params;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::Store;
use crate::damage::legible;
use crate::database::{Json, now};

/// Older entries are dropped.
const KEPT_ENTRIES: i64 = 10_000;

/// One tool call, whether or not it ran.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct LogEntry {
    /// ISO 8601.
    pub time: String,
    pub origin: String,
    pub tool: String,
    pub args: Value,
    pub decision: String,
    pub outcome: String,
    pub ms: u32,
}

impl Store {
    /// Appends an entry and returns its id.
    pub fn log(
        &self,
        origin: &str,
        tool: &str,
        args: &Value,
        decision: &str,
        outcome: &str,
    ) -> Result<i64, Problem> {
        self.with_unflushed(|db| {
            let transaction = db.transaction()?;
            transaction.execute(
                "INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?, 0)",
                params![now(), origin, tool, Json(args), decision, outcome],
            )?;
            let id = transaction.last_insert_rowid();
            transaction.execute("DELETE FROM log WHERE id <= ?", [id - KEPT_ENTRIES])?;
            transaction.commit().map(|()| id)
        })
    }

    /// Records how the call of an entry ended.
    pub fn log_outcome(&self, id: i64, outcome: &str, ms: u32) -> Result<(), Problem> {
        self.with_unflushed(|db| {
            db.execute("UPDATE log SET outcome = ?, ms = ? WHERE id = ?", params![outcome, ms, id])
                .map(drop)
        })
    }

    /// The newest `limit` entries, oldest first.
    pub fn log_entries(&self, limit: u32) -> Result<Vec<LogEntry>, Problem> {
        self.read(|db| {
            let newest = "SELECT * FROM (SELECT * FROM log ORDER BY id DESC LIMIT ?) ORDER BY id";
            legible(db.prepare(newest)?.query_map([limit], |row| {
                Ok(LogEntry {
                    time: row.get("at")?,
                    origin: row.get("origin")?,
                    tool: row.get("tool")?,
                    args: row.get::<_, Json<_>>("args")?.0,
                    decision: row.get("decision")?,
                    outcome: row.get("outcome")?,
                    ms: row.get("ms")?,
                })
            })?)
        })
    }

    /// Erases the log, from the database's journal too, and counts the entries.
    pub fn clear_log(&self) -> Result<usize, Problem> {
        self.read(|db| {
            let erased = db.execute("DELETE FROM log", [])?;
            db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").map(|()| erased)
        })
    }
}
