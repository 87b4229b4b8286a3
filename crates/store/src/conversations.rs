use jiff::{SignedDuration, Timestamp};
use jipsa_messages::{Problem, problem};
use rusqlite::types::Assign;
use rusqlite::{Connection, OptionalExtension, ToSql, params};
use schemars::JsonSchema;
use serde::Serialize;

use crate::database::{Json, now};
use crate::{Store, file};

/// Hardly any turn takes longer.
pub(crate) const LONGEST_TURN: SignedDuration = SignedDuration::from_hours(1);

/// Stays with a conversation when it is renamed, and is never given to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ConversationId(i64);

impl ToSql for ConversationId {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(target)
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Conversation {
    pub name: String,
    pub turns: u32,
    /// When its last turn ended, in ISO 8601.
    pub updated: String,
    /// The toolboxes and servers that the page limits it to.
    pub servers: Option<Vec<String>>,
}

impl Store {
    /// The latest first.
    pub fn conversations(&self) -> Result<Vec<Conversation>, Problem> {
        self.conversations_with("")
    }

    /// Those with this text in their name, or in the `sentence` or `reply` of a record.
    pub fn conversations_with(&self, text: &str) -> Result<Vec<Conversation>, Problem> {
        let rows: Vec<(String, u32, String, Option<Vec<u8>>)> = self.read_turns(|db| {
            db.prepare(
                "SELECT name, count(*), max(at), CAST(servers AS BLOB)
                 FROM conversations JOIN turns ON conversation = id
                 WHERE ?1 = '' OR instr(lower(name), lower(?1)) OR EXISTS (
                     SELECT 1 FROM turns AS said WHERE said.conversation = id
                     AND json_valid(record) AND instr(
                         lower(concat_ws(char(10), record ->> 'sentence', record ->> 'reply')),
                         lower(?1)
                     )
                 )
                 GROUP BY id ORDER BY max(at) DESC, id DESC",
            )?
            .query_map([text], |row| row.try_into())?
            .collect()
        })?;
        let listed = rows.into_iter().map(|(name, turns, updated, servers)| {
            let servers = servers.map(|json| serde_json::from_slice(&json)).transpose();
            let servers = servers.map_err(|cause| file::illegible(&name, cause.into()))?;
            Ok(Conversation { name, turns, updated, servers })
        });
        listed.collect()
    }

    pub fn conversation_id(&self, name: &str) -> Result<Option<ConversationId>, Problem> {
        self.read(|db| id_of(db, name).optional())
    }

    /// What it is called now, or `None` if it was erased.
    pub fn conversation_name(&self, id: ConversationId) -> Result<Option<String>, Problem> {
        let select = "SELECT name FROM conversations WHERE id = ?";
        self.read(|db| db.query_row(select, [id], |row| row.get(0)).optional())
    }

    /// The conversation of this name, which is started if it is new. It is listed once it has a turn.
    pub fn enter_conversation(&self, name: &str) -> Result<ConversationId, Problem> {
        match self.conversation_id(name)? {
            Some(id) => Ok(id),
            None => self.with_unflushed(|db| start(db, name).and_then(|()| id_of(db, name))),
        }
    }

    pub fn rename_conversation(&self, old: &str, new: &str) -> Result<(), Problem> {
        if new.trim().is_empty() {
            return Err(problem!(Invalid: "conversation_name_empty"));
        }
        let rename = |db: &mut Connection| {
            // A first turn that never ended has left a name that no list shows.
            db.execute(
                "DELETE FROM conversations WHERE name = ?1 AND name != ?2
                 AND unixepoch(created_at) < unixepoch() - ?3
                 AND NOT EXISTS (SELECT 1 FROM turns WHERE conversation = id)",
                params![new, old, LONGEST_TURN.as_secs()],
            )?;
            db.execute("UPDATE OR IGNORE conversations SET name = ? WHERE name = ?", [new, old])
        };
        match self.read(rename)? {
            1.. => Ok(()),
            0 if self.conversation_id(old)?.is_some() => {
                Err(problem!(Conflict: "conversation_exists", name = new))
            }
            0 => Err(problem!(NotFound: "conversation_unknown", name = old)),
        }
    }

    /// The conversation need not have a turn yet.
    pub fn choose_servers(&self, name: &str, servers: Option<&[String]>) -> Result<(), Problem> {
        self.with(|db| {
            start(db, name)?;
            let update = "UPDATE conversations SET servers = ? WHERE name = ?";
            db.execute(update, params![servers.map(Json), name]).map(drop)
        })
    }

    /// The `sentence` of the newest `limit` records of all conversations, oldest first.
    pub fn sentences(&self, limit: u32) -> Result<Vec<String>, Problem> {
        self.read(|db| {
            let mut select = db.prepare(
                "SELECT coalesce(record ->> 'sentence', '') FROM turns WHERE json_valid(record)
                 AND rowid IN (SELECT rowid FROM turns ORDER BY rowid DESC LIMIT ?) ORDER BY rowid",
            )?;
            select
                .query_map([limit], |row| {
                    Ok(String::from_utf8_lossy(row.get_ref(0)?.as_bytes()?).into())
                })?
                .collect()
        })
    }
}

fn id_of(db: &Connection, name: &str) -> rusqlite::Result<ConversationId> {
    let select = "SELECT id FROM conversations WHERE name = ?";
    db.query_row(select, [name], |row| row.get(0).map(ConversationId))
}

/// Its id is the time, since SQLite would give it that of the last one to be erased.
fn start(db: &Connection, name: &str) -> rusqlite::Result<()> {
    let insert = "INSERT OR IGNORE INTO conversations (id, name, created_at)
                  SELECT max(?, 1 + coalesce(max(id), 0)), ?, ? FROM conversations";
    db.execute(insert, params![Timestamp::now().as_microsecond(), name, now()]).map(drop)
}
