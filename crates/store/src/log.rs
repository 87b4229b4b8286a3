use jipsa_messages::{Lang, Message, Problem, Report, message, problem};
use rusqlite::types::FromSqlError;
use rusqlite::{OptionalExtension, Row, params};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::database::{Json, now};
use crate::{ConversationId, Store};

/// Older entries are dropped.
const KEPT_ENTRIES: i64 = 10_000;
/// The arguments of a call whose conversation was erased.
pub(crate) const ERASED: &str = "{}";
/// The outcomes that are no error's code.
const OK: &str = "ok";
const UNFINISHED: &str = "unfinished";

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct Log {
    /// Oldest first.
    pub entries: Vec<LogEntry>,
    /// Why some entries can't be shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<Report>,
}

/// One tool call, whether or not it ran.
#[derive(Debug, Serialize, JsonSchema)]
pub struct LogEntry {
    /// ISO 8601.
    pub time: String,
    pub origin: Origin,
    pub tool: String,
    pub args: Value,
    pub decision: Decision,
    /// `ok`, `unfinished`, or an error's code.
    pub outcome: String,
    pub ms: u32,
    pub words: LogWords,
}

/// The fields of these names, in the user's language.
#[derive(Debug, Serialize, JsonSchema)]
pub struct LogWords {
    pub origin: String,
    pub decision: String,
    pub outcome: String,
}

/// Who wanted a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Rules,
    Model,
    Routine,
    Call,
    Mcp,
}

/// Whether a call was let through, and by whom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Ran,
    Direct,
    Once,
    Always,
    Trust,
    Declined,
    Denied,
    Refused,
    Unanswered,
}

/// An error's code, and those of its message's arguments that may be kept.
pub type LoggedFailure<'a> = (&'a str, Option<Value>);

impl Store {
    /// Appends an unfinished entry and returns its id.
    pub fn log(
        &self,
        conversation: Option<ConversationId>,
        origin: Origin,
        tool: &str,
        args: &Value,
        decision: Decision,
    ) -> Result<i64, Problem> {
        self.with_unflushed(|db| {
            let transaction = db.transaction()?;
            transaction.execute(
                "INSERT INTO log (conversation, at, origin, tool, args, decision, outcome, ms)
                 VALUES (
                     coalesce(?1, 0), ?2, ?3, ?4,
                     iif(?1 IS NULL OR ?1 IN (SELECT id FROM conversations), ?5, ?6), ?7, ?8, 0
                 )",
                params![
                    conversation,
                    now(),
                    name(origin),
                    tool,
                    Json(args),
                    ERASED,
                    name(decision),
                    UNFINISHED
                ],
            )?;
            let id = transaction.last_insert_rowid();
            transaction.execute("DELETE FROM log WHERE id <= ?", [id - KEPT_ENTRIES])?;
            transaction.commit().map(|()| id)
        })
    }

    /// Records how the call of an entry ended. Its conversation may have been erased meanwhile.
    pub fn log_outcome(
        &self,
        id: i64,
        failure: Option<LoggedFailure<'_>>,
        ms: u32,
    ) -> Result<(), Problem> {
        let (outcome, details) = failure.unwrap_or((OK, None));
        let update = "UPDATE log SET outcome = ?, ms = ?, details = iif(
                          conversation = 0 OR conversation IN (SELECT id FROM conversations), ?, NULL
                      ) WHERE id = ?";
        self.with_unflushed(|db| db.execute(update, (outcome, ms, details.map(Json), id)).map(drop))
    }

    /// The id of the latest such call that went well, and how long it took.
    pub fn logged_success(&self, tool: &str, args: &Value) -> Result<Option<(i64, u32)>, Problem> {
        let select =
            "SELECT id, ms FROM log WHERE tool = ? AND args = ? AND outcome = ? ORDER BY id DESC";
        self.read(|db| {
            db.query_row(select, (tool, Json(args), OK), |row| row.try_into()).optional()
        })
    }

    /// The newest `limit` entries.
    pub fn read_log(&self, limit: u32, lang: Lang) -> Result<Log, Problem> {
        self.read(|db| {
            let newest = "SELECT * FROM (SELECT * FROM log ORDER BY id DESC LIMIT ?) ORDER BY id";
            let (mut select, mut log) = (db.prepare(newest)?, Log::default());
            let mut rows = select.query([limit])?;
            while let Some(row) = rows.next()? {
                let id: i64 = row.get("id")?;
                match LogEntry::read(row, lang) {
                    Ok(entry) => log.entries.push(entry),
                    Err(cause) => log.errors.push(
                        problem!("stored_garbled", name = format!("#{id}"), cause = cause)
                            .report(lang),
                    ),
                }
            }
            Ok(log)
        })
    }

    /// Erases the log, and counts the entries.
    pub fn clear_log(&self) -> Result<usize, Problem> {
        self.erase(|db| db.execute("DELETE FROM log", []))
    }
}

impl LogEntry {
    fn read(row: &Row<'_>, lang: Lang) -> rusqlite::Result<Self> {
        let (origin, decision) = (named(row, "origin")?, named(row, "decision")?);
        let (tool, outcome): (String, String) = (row.get("tool")?, row.get("outcome")?);
        // A database that can't be written has not been given the column.
        let details = row.get("details").map_or_else(|_| Map::new(), |Json(details)| details);
        let ending = match outcome.as_str() {
            OK => message!("log_ok"),
            UNFINISHED => message!("log_unfinished"),
            code => Message::of(code, details).with("tool", &tool),
        };
        let unknown = || message!("log_failed", code = outcome).render(lang);
        let words = LogWords {
            origin: message!("log_origin", origin = name(origin)).render(lang),
            decision: message!("log_decision", decision = name(decision)).render(lang),
            outcome: ending.lookup(lang).unwrap_or_else(unknown),
        };
        let (time, Json(args), ms) = (row.get("at")?, row.get("args")?, row.get("ms")?);
        Ok(Self { time, origin, tool, args, decision, outcome, ms, words })
    }
}

/// A variant's name, which is the same in a column as in JSON.
fn name(variant: impl Serialize) -> String {
    json!(variant).as_str().unwrap_or_default().to_owned()
}

fn named<T: DeserializeOwned>(row: &Row<'_>, column: &str) -> rusqlite::Result<T> {
    serde_json::from_value(Value::String(row.get(column)?))
        .map_err(|cause| FromSqlError::other(cause).into())
}
