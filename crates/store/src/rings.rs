//! Claiming the reminders that are due, so that each rings once, and keeping what has rung until
//! somebody has heard it.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use jipsa_messages::{Lang, Problem};
use rusqlite::{Connection, Row};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::database::Json;
use crate::reminders::{At, PLAN, WAITING};
use crate::{Format, Reminder, ReminderKind, Store, file};

const RING: Format = Format(&[]);
/// How long what is over can still be snoozed or restored.
const KEPT: SignedDuration = SignedDuration::from_hours(24);

/// The `is_heard` of a plan's ring while the plan runs, when it is not to be heard yet.
const RUNNING: i8 = -1;
const UNHEARD: i8 = 0;

/// One time that a reminder was due.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Ring {
    /// The reminder's.
    pub id: i64,
    pub kind: ReminderKind,
    pub text: String,
    pub due: Timestamp,
    pub lang: Lang,
    /// Whether it was missed. A plan that was missed is not run.
    pub late: bool,
    pub run: Option<Run>,
}

/// What came of a plan.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Run {
    pub outcome: Outcome,
    /// The conversation that keeps it, as the turn of this number.
    pub conversation: String,
    pub turn: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Done,
    Failed,
    /// It stopped at a question that the user has yet to answer.
    Waiting,
}

/// What no other process will get.
pub enum Claimed<P> {
    Ring(Ring),
    /// Its ring is for the claimant to [finish](Store::finish_ring), once it has run.
    Plan(Ring, Result<P, Problem>),
}

impl Store {
    pub fn next_due(&self) -> Result<Option<Timestamp>, Problem> {
        let select = format!("SELECT min(due) FROM reminders WHERE {WAITING}");
        let due: Option<At> =
            self.read_reminders(|db| db.query_row(&select, [], |row| row.get(0)))?;
        Ok(due.map(|At(due)| due))
    }

    /// Takes all that is due by `now`. What was due before `missed` is late. `next` gives the first
    /// time after some moment at which a reminder is due again.
    pub fn claim_due<P: DeserializeOwned>(
        &self,
        now: &ZonedDateTime,
        missed: Timestamp,
        next: impl Fn(&Reminder, &ZonedDateTime) -> Option<ZonedDateTime>,
    ) -> Result<Vec<Claimed<P>>, Problem> {
        let at = At(now.timestamp());
        self.reschedule(|db| {
            let (transaction, mut claimed) = (db.transaction()?, Vec::new());
            let select =
                format!("SELECT * FROM reminders WHERE {WAITING} AND due <= ? ORDER BY due");
            let read = |row: &Row<'_>| Ok((Reminder::of(row)?, row.get("zone")?, row.get("plan")?));
            let rows: Vec<(_, Option<String>, Option<String>)> =
                transaction.prepare(&select)?.query_map([&at], read)?.collect::<Result<_, _>>()?;
            for (reminder, zone, plan) in rows {
                let zone = zone.and_then(|name| TimeZone::get(&name).ok());
                let here = zone.map_or_else(|| now.clone(), |zone| now.with_time_zone(zone));
                let again = next(&reminder, &here).map(|next| At(next.timestamp()));
                let Reminder { id, kind, text, due, lang, .. } = reminder;
                let update = "UPDATE reminders SET due = ?, rang_at = ? WHERE id = ?";
                transaction.execute(update, (again, &at, id))?;

                let ring = Ring { id, kind, text, due, lang, late: due < missed, run: None };
                claimed.push(match plan.filter(|_| !ring.late) {
                    Some(plan) => {
                        let plan = PLAN.read(plan.as_bytes());
                        let plan = plan.map_err(|why| file::illegible(&ring.text, why));
                        insert(&transaction, &ring, RUNNING)?;
                        Claimed::Plan(ring, plan)
                    }
                    None => insert(&transaction, &ring, UNHEARD).map(|()| Claimed::Ring(ring))?,
                });
            }
            forget_before(&transaction, At(now.timestamp() - KEPT))?;
            transaction.commit().map(|()| claimed)
        })
    }

    /// Lets a claimed plan's ring be heard, and returns it.
    pub fn finish_ring(&self, claimed: &Ring, run: Run) -> Result<Ring, Problem> {
        let finished = Ring { run: Some(run), ..claimed.clone() };
        self.reschedule(|db| {
            let transaction = db.transaction()?;
            let delete = "DELETE FROM rings WHERE is_heard = ? AND ring = ?";
            transaction.execute(delete, (RUNNING, Json(RING.versioned(claimed))))?;
            insert(&transaction, &finished, UNHEARD)?;
            transaction.commit()
        })?;
        Ok(finished)
    }

    /// The rings of the plans that are running, or whose process died.
    pub fn unfinished_rings(&self) -> Result<Vec<Ring>, Problem> {
        let select = "SELECT ring FROM rings WHERE is_heard = ?";
        let rows: Vec<String> = self.read_reminders(|db| {
            db.prepare(select)?.query_map([RUNNING], |row| row.get(0))?.collect()
        })?;
        Ok(rows.iter().filter_map(|json| RING.read(json.as_bytes()).ok()).collect())
    }

    /// The number of the newest ring, from which a new listener goes on.
    pub fn last_ring(&self) -> Result<i64, Problem> {
        let select = "SELECT coalesce(max(id), 0) FROM rings";
        self.read_reminders(|db| db.query_row(select, [], |row| row.get(0)))
    }

    /// The rings that came after the number `last`, and those that nobody has heard, each with its
    /// number. From now on they have been heard.
    pub fn hear_rings(&self, last: i64) -> Result<Vec<(i64, Ring)>, Problem> {
        const NEW: &str = "id > ? AND is_heard = 1 OR is_heard = 0";
        let any = format!("SELECT EXISTS (SELECT 1 FROM rings WHERE {NEW})");
        if !self.read_reminders::<bool>(|db| db.query_row(&any, [last], |row| row.get(0)))? {
            return Ok(Vec::new());
        }
        let update = format!("UPDATE rings SET is_heard = 1 WHERE {NEW} RETURNING id, ring");
        let mut rows: Vec<(i64, String)> = self
            .with(|db| db.prepare(&update)?.query_map([last], |row| row.try_into())?.collect())?;
        rows.sort_unstable();
        let read = |(number, json): (i64, String)| Some((number, RING.read(json.as_bytes()).ok()?));
        Ok(rows.into_iter().filter_map(read).collect())
    }
}

fn insert(db: &Connection, ring: &Ring, is_heard: i8) -> rusqlite::Result<()> {
    let row = (At(Timestamp::now()), Json(RING.versioned(ring)), is_heard);
    db.execute("INSERT INTO rings (at, ring, is_heard) VALUES (?, ?, ?)", row).map(drop)
}

fn forget_before(db: &Connection, then: At) -> rusqlite::Result<()> {
    let over = "DELETE FROM reminders WHERE cancelled_at < ?1 OR due IS NULL AND rang_at < ?1";
    db.execute(over, [&then])?;
    db.execute("DELETE FROM rings WHERE is_heard = 1 AND at < ?", [&then]).map(drop)
}
