//! Erasing a conversation, with all that came of it.

use std::fs;
use std::time::{Duration, SystemTime};

use jiff::{SignedDuration, Timestamp};
use jipsa_messages::{Problem, problem};
use rusqlite::{Connection, OptionalExtension};
use serde_json::Value;

use crate::conversations::LONGEST_TURN;
use crate::database::Json;
use crate::log::ERASED;
use crate::received::Received;
use crate::{ConversationId, Store};

/// An entry of the log from before entries named their conversation.
struct Unlinked {
    id: i64,
    at: Timestamp,
    tool: String,
    words: Vec<String>,
}

impl Store {
    /// Erases a conversation, the arguments of its calls in the log, and the received files that
    /// only it mentions. Returns a time before its first turn.
    pub fn remove_conversation(&self, name: &str) -> Result<SystemTime, Problem> {
        let unknown = || problem!(NotFound: "conversation_unknown", name = name);
        let id = self.conversation_id(name)?.ok_or_else(unknown)?;
        let received = Received::list(&self.home);
        let found = self.read_turns(|db| Ok(Some((began(db, id)?, received.of_turns(db, id)?))))?;
        let (began, own) = found.ok_or_else(unknown)?;
        self.erase(|db| {
            let transaction = db.transaction()?;
            for entry in unlinked_entries_of(&transaction, id)? {
                transaction.execute("UPDATE log SET args = ? WHERE id = ?", (ERASED, entry))?;
            }
            transaction.execute("UPDATE log SET args = ? WHERE conversation = ?", (ERASED, id))?;
            // On a full disk, the database may still be of an earlier version.
            if transaction.column_exists(None, "log", "details")? {
                transaction
                    .execute("UPDATE log SET details = NULL WHERE conversation = ?", [id])?;
            }
            transaction.execute("DELETE FROM conversations WHERE id = ?", [id])?;
            transaction.commit()
        })?;
        // Earlier releases kept a copy there of every line that was typed in `chat`.
        fs::remove_file(self.home.data("history")).ok();
        self.remove_unmentioned(own)?;
        Ok(began)
    }
}

/// Earlier releases noted the time at which the first turn ended.
fn began(db: &Connection, id: ConversationId) -> rusqlite::Result<SystemTime> {
    let select = "SELECT unixepoch(created_at) - ? FROM conversations WHERE id = ?";
    let second: Option<u32> =
        db.query_row(select, (LONGEST_TURN.as_secs(), id), |row| row.get(0)).optional()?.flatten();
    Ok(SystemTime::UNIX_EPOCH + Duration::from_secs(second.unwrap_or(0).into()))
}

/// Those that were made shortly before one of its turns ended, and say only what that turn says.
fn unlinked_entries_of(db: &Connection, id: ConversationId) -> rusqlite::Result<Vec<i64>> {
    let mut unlinked = unlinked_entries(db)?;
    let mut turns = db.prepare("SELECT at, record FROM turns WHERE conversation = ?")?;
    let (mut turns, mut traced) = (turns.query([id])?, Vec::new());
    while !unlinked.is_empty()
        && let Some(turn) = turns.next()?
    {
        let (Ok(at), Ok(record)) = (turn.get::<_, String>(0), turn.get::<_, String>(1)) else {
            continue;
        };
        let (ended, record) = (at.parse::<Timestamp>().unwrap_or_default(), record.to_lowercase());
        let is_its = |entry: &mut Unlinked| {
            (SignedDuration::ZERO..LONGEST_TURN).contains(&ended.duration_since(entry.at))
                // The search that stands in for a missing model is recorded only if it finds a file.
                && (record.contains(&entry.tool) || record.contains(r#""status":"needs_model""#))
                && entry.words.iter().all(|word| record.contains(word))
        };
        traced.extend(unlinked.extract_if(.., is_its).map(|entry| entry.id));
    }
    Ok(traced)
}

fn unlinked_entries(db: &Connection) -> rusqlite::Result<Vec<Unlinked>> {
    let mut select = db.prepare(
        "SELECT id, at, tool, args FROM log
         WHERE conversation IS NULL AND origin NOT IN ('call', 'mcp') AND args != ?",
    )?;
    select
        .query_map([ERASED], |row| {
            Ok(Unlinked {
                id: row.get(0)?,
                at: row.get::<_, String>(1)?.parse().unwrap_or_default(),
                tool: row.get::<_, String>(2)?.to_lowercase(),
                // Garbled arguments may hold anything, and are rather erased than kept.
                words: row.get(3).map(|Json(arguments)| words(&arguments)).unwrap_or_default(),
            })
        })?
        .collect()
}

/// Words, and not whole values, since the log masks and shortens those.
fn words(arguments: &Value) -> Vec<String> {
    match arguments {
        Value::String(text) => {
            text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase).collect()
        }
        Value::Array(items) => items.iter().flat_map(words).collect(),
        Value::Object(fields) => {
            // A turn doesn't record how it asked for a result's further pages.
            let recorded = fields.iter().filter(|(name, _)| *name != "cursor");
            recorded.flat_map(|(_, value)| words(value)).collect()
        }
        _ => Vec::new(),
    }
}
