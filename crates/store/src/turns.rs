//! A conversation's turns. What a record holds is the agent's business.

use std::fs::File;
use std::path::PathBuf;

use jipsa_messages::{Problem, problem};
use rusqlite::{Connection, OptionalExtension, ToSql, TransactionBehavior, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::database::{Json, now};
use crate::received::Received;
use crate::{ConversationId, Format, Store, file};

#[path = "../migrations/turn_1.rs"]
mod turn_1;

const TURN: Format = Format(&[turn_1::upgrade]);

/// A finished turn.
#[derive(Debug, Clone)]
pub struct StoredTurn<T> {
    /// From 1.
    pub number: u32,
    pub record: T,
}

/// A turn that is under way. Its lock tells other processes that it is still alive.
pub struct Begun {
    id: i64,
    conversation: ConversationId,
    _running: File,
}

type Turns<T> = Vec<StoredTurn<Result<T, Problem>>>;

impl Store {
    pub fn turn<T: DeserializeOwned>(&self, conversation: &str, number: u32) -> Result<T, Problem> {
        let turn = self.turns_up_to(conversation, number, 1)?.pop_if(|it| it.number == number);
        turn.ok_or(problem!(NotFound: "turn_unknown"))?.record
    }

    /// The newest `limit` of a conversation's turns up to the number `last`, oldest first. A new
    /// name has none.
    pub fn turns_up_to<T: DeserializeOwned>(
        &self,
        conversation: &str,
        last: u32,
        limit: u32,
    ) -> Result<Turns<T>, Problem> {
        let id = self.conversation_id(conversation)?;
        id.map_or(Ok(Vec::new()), |id| self.turns_of(id, last, limit))
    }

    /// The same, of a conversation whatever it is called.
    pub fn turns_of<T: DeserializeOwned>(
        &self,
        conversation: ConversationId,
        last: u32,
        limit: u32,
    ) -> Result<Turns<T>, Problem> {
        self.read_turns(|db| {
            db.prepare(
                "SELECT * FROM (
                     SELECT number, record FROM turns
                     WHERE conversation = ? AND number <= ? ORDER BY number DESC LIMIT ?
                 ) ORDER BY number",
            )?
            .query_map(params![conversation, last, limit], |row| {
                let (number, json) = (row.get(0)?, row.get_ref(1)?.as_bytes().unwrap_or_default());
                let record =
                    TURN.read(json).map_err(|why| file::illegible(format!("#{number}"), why));
                Ok(StoredTurn { number, record })
            })?
            .collect()
        })
    }

    /// Stores what the conversation is to get of a turn, should it never be [added](Self::add_turn).
    pub fn begin_turn(
        &self,
        conversation: ConversationId,
        record: &impl Serialize,
    ) -> Result<Begun, Problem> {
        self.with_unflushed(|db| {
            // Nobody sees the row before its lock is held.
            let transaction = db.transaction()?;
            let insert = "INSERT INTO begun (conversation, at, record) VALUES (?, ?, ?)";
            let record = Json(TURN.versioned(record));
            transaction.execute(insert, params![conversation, now(), record])?;
            let id = transaction.last_insert_rowid();
            let path = self.lock_of(id);
            match file::open_lock(&path).and_then(|lock| lock.lock_shared().map(|()| lock)) {
                Ok(_running) => {
                    transaction.commit().map(|()| Ok(Begun { id, conversation, _running }))
                }
                Err(cause) => Ok(Err(file::unwritable(&path, cause))),
            }
        })?
    }

    /// Replaces that, as the turn goes on.
    pub fn advance_turn(&self, begun: &Begun, record: &impl Serialize) -> Result<(), Problem> {
        let update = "UPDATE begun SET record = ? WHERE id = ? AND conversation = ?";
        let values = params![Json(TURN.versioned(record)), begun.id, begun.conversation];
        self.with_unflushed(|db| db.execute(update, values).map(drop))
    }

    /// Appends a turn, and returns its number. If the conversation was erased meanwhile, the turn
    /// follows it, with its files.
    pub fn add_turn(
        &self,
        conversation: ConversationId,
        record: &impl Serialize,
        begun: Option<Begun>,
    ) -> Result<u32, Problem> {
        let added = self.with(|db| {
            // Its commit is where a full disk shows.
            let transaction = db.transaction()?;
            let delete = "DELETE FROM begun WHERE id = ? AND conversation = ?";
            transaction.execute(delete, params![begun.as_ref().map(|it| it.id), conversation])?;
            let number =
                append(&transaction, &conversation, &now(), &Json(TURN.versioned(record)))?;
            transaction.commit().map(|()| number)
        })?;
        if let Some(number) = added {
            return Ok(number);
        }
        let record = serde_json::to_string(record).unwrap_or_default();
        self.remove_unmentioned(Received::list(&self.home).within(&record))?;
        Err(problem!("conversation_erased"))
    }

    /// Ids are used again, so there are only as many of these as turns have run at once.
    fn lock_of(&self, id: i64) -> PathBuf {
        self.home.data(&format!("turn-{id}.lock"))
    }

    /// The begun turns whose process has died, oldest first.
    fn orphans(&self, db: &Connection) -> rusqlite::Result<Vec<i64>> {
        let mut select = db.prepare("SELECT id FROM begun ORDER BY id")?;
        let mut ids: Vec<i64> =
            select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        ids.retain(|id| file::open_lock(&self.lock_of(*id)).is_ok_and(|it| it.try_lock().is_ok()));
        Ok(ids)
    }

    /// Gives their conversations the turns that never ended.
    fn recover_turns(&self, db: &mut Connection) -> rusqlite::Result<()> {
        if self.orphans(db)?.is_empty() {
            return Ok(());
        }
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for id in self.orphans(&transaction)? {
            let delete = "DELETE FROM begun WHERE id = ? RETURNING conversation, at, record";
            let (conversation, at, record): (i64, String, String) =
                transaction.query_row(delete, [id], |row| row.try_into())?;
            append(&transaction, &conversation, &at, &record)?;
        }
        transaction.commit()
    }

    /// Like [`Self::read`], for work that must see every turn that is over.
    pub(crate) fn read_turns<T: Default>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        self.read(|db| {
            if let Err(cause) = self.recover_turns(db) {
                tracing::debug!(%cause, "no turn was recovered");
            }
            work(db)
        })
    }
}

/// The turn's number, or `None` if the conversation is gone.
fn append(
    db: &Connection,
    conversation: &dyn ToSql,
    at: &str,
    record: &dyn ToSql,
) -> rusqlite::Result<Option<u32>> {
    let insert = "INSERT INTO turns (conversation, number, at, record)
        SELECT id, 1 + (SELECT coalesce(max(number), 0) FROM turns WHERE conversation = id), ?, ?
        FROM conversations WHERE id = ? RETURNING number";
    db.query_row(insert, params![at, record, conversation], |row| row.get(0)).optional()
}
