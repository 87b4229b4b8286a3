use jipsa_messages::Problem;
use rusqlite::params;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::damage::legible;
use crate::database::{Json, now};
use crate::{ConversationId, Store};

/// Older entries are dropped.
const KEPT_ENTRIES: i64 = 10_000;
/// The arguments of a call whose conversation was erased.
pub(crate) const ERASED: &str = "{}";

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
        conversation: Option<ConversationId>,
        origin: &str,
        tool: &str,
        args: &Value,
        decision: &str,
        outcome: &str,
    ) -> Result<i64, Problem> {
        self.with_unflushed(|db| {
            let transaction = db.transaction()?;
            transaction.execute(
                "INSERT INTO log (conversation, at, origin, tool, args, decision, outcome, ms)
                 VALUES (
                     coalesce(?1, 0), ?2, ?3, ?4,
                     iif(?1 IS NULL OR ?1 IN (SELECT id FROM conversations), ?5, ?6), ?7, ?8, 0
                 )",
                params![conversation, now(), origin, tool, Json(args), ERASED, decision, outcome],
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

    /// Records that the latest such call, which seemed to have gone well, has failed after all.
    pub fn correct_log(&self, tool: &str, args: &Value, outcome: &str) -> Result<(), Problem> {
        let update = "UPDATE log SET outcome = ? WHERE id = (
                          SELECT max(id) FROM log WHERE tool = ? AND args = ? AND outcome = 'ok'
                      )";
        self.with_unflushed(|db| db.execute(update, params![outcome, tool, Json(args)]).map(drop))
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

    /// Erases the log, and counts the entries.
    pub fn clear_log(&self) -> Result<usize, Problem> {
        self.erase(|db| db.execute("DELETE FROM log", []))
    }
}
