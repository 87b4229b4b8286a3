use jipsa_messages::{Problem, problem};
use rusqlite::params;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Store;
use crate::damage::legible;
use crate::database::{Json, now};

/// A finished turn. What a record holds is the agent's business.
#[derive(Debug, Clone)]
pub struct StoredTurn<T> {
    /// From 1.
    pub number: u32,
    pub record: T,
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
        self.read(|db| {
            db.prepare(
                "SELECT name, count(*), max(at), servers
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
            .query_map([text], |row| {
                Ok(Conversation {
                    name: row.get(0)?,
                    turns: row.get(1)?,
                    updated: row.get(2)?,
                    servers: row.get::<_, Option<Json<_>>>(3)?.map(|it| it.0),
                })
            })?
            .collect()
        })
    }

    pub fn rename_conversation(&self, old: &str, new: &str) -> Result<(), Problem> {
        if new.trim().is_empty() {
            return Err(problem!("conversation_name_empty"));
        }
        let rename = "UPDATE OR IGNORE conversations SET name = ? WHERE name = ?";
        match self.read(|db| db.execute(rename, [new, old]))? {
            1.. => Ok(()),
            0 if self.conversations()?.iter().any(|it| it.name == old) => {
                Err(problem!("conversation_exists", name = new))
            }
            0 => Err(problem!("conversation_unknown", name = old)),
        }
    }

    /// The conversation need not have a turn yet.
    pub fn choose_servers(&self, name: &str, servers: Option<&[String]>) -> Result<(), Problem> {
        self.with(|db| {
            db.execute(
                "INSERT INTO conversations (name, created_at, servers) VALUES (?, ?, ?)
                 ON CONFLICT DO UPDATE SET servers = excluded.servers",
                params![name, now(), servers.map(Json)],
            )
            .map(drop)
        })
    }

    /// Erases a conversation, from the database's journal too.
    pub fn remove_conversation(&self, name: &str) -> Result<(), Problem> {
        let removed = self.read(|db| {
            let removed = db.execute("DELETE FROM conversations WHERE name = ?", [name])?;
            db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").map(|()| removed)
        })?;
        if removed == 0 { Err(problem!("conversation_unknown", name = name)) } else { Ok(()) }
    }

    /// The newest `limit` turns of a conversation, oldest first. A new name has none.
    pub fn turns<T: DeserializeOwned>(
        &self,
        conversation: &str,
        limit: u32,
    ) -> Result<Vec<StoredTurn<T>>, Problem> {
        self.turns_up_to(conversation, u32::MAX, limit)
    }

    /// The same, of the turns numbered `last` or lower.
    pub fn turns_up_to<T: DeserializeOwned>(
        &self,
        conversation: &str,
        last: u32,
        limit: u32,
    ) -> Result<Vec<StoredTurn<T>>, Problem> {
        self.read(|db| {
            let mut select = db.prepare(
                "SELECT * FROM (
                     SELECT number, record FROM turns JOIN conversations ON conversation = id
                     WHERE name = ? AND number <= ? ORDER BY number DESC LIMIT ?
                 ) ORDER BY number",
            )?;
            legible(select.query_map(params![conversation, last, limit], |row| {
                Ok(StoredTurn { number: row.get(0)?, record: row.get::<_, Json<T>>(1)?.0 })
            })?)
        })
    }

    /// Appends a turn, starting the conversation if its name is new. Returns its number.
    pub fn add_turn(&self, conversation: &str, record: &impl Serialize) -> Result<u32, Problem> {
        self.with(|db| {
            let transaction = db.transaction()?;
            transaction.execute(
                "INSERT OR IGNORE INTO conversations (name, created_at) VALUES (?, ?)",
                params![conversation, now()],
            )?;
            let number = transaction.query_row(
                "INSERT INTO turns (conversation, number, at, record)
                 SELECT id, 1 + (SELECT coalesce(max(number), 0) FROM turns WHERE conversation = id), ?, ?
                 FROM conversations WHERE name = ? RETURNING number",
                params![now(), Json(record), conversation],
                |row| row.get(0),
            )?;
            transaction.commit().map(|()| number)
        })
    }
}
