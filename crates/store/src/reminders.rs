//! Timers, alarms, reminders and scheduled plans. Any process may change them.

use std::fs;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use jipsa_messages::{Lang, Problem};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params, Row, ToSql, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::database::Json;
use crate::{Format, Store};

pub(crate) const PLAN: Format = Format(&[]);
pub(crate) const WAITING: &str = "due IS NOT NULL AND cancelled_at IS NULL";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReminderKind {
    Timer,
    Alarm,
    Reminder,
    /// A command that is run when it is due. Its text is the user's sentence.
    Plan,
}

#[derive(Debug, Clone)]
pub enum Due {
    /// As with "in ten minutes".
    Exact(Timestamp),
    /// As with "at seven", which stays seven o'clock if the computer's time zone changes.
    Local(ZonedDateTime),
}

#[derive(Debug, Clone)]
pub struct NewReminder {
    pub kind: ReminderKind,
    pub text: String,
    /// The first time.
    pub due: Due,
    /// An RRULE.
    pub repeat: Option<String>,
    pub lang: Lang,
    pub set_at: Timestamp,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Reminder {
    /// No other ever has it.
    pub id: i64,
    pub kind: ReminderKind,
    pub text: String,
    /// The next time, or else when it last rang.
    pub due: Timestamp,
    /// The local time at which it was first due, from which `repeat` counts.
    pub start: DateTime,
    pub repeat: Option<String>,
    pub lang: Lang,
    pub set_at: Timestamp,
    pub rang_at: Option<Timestamp>,
}

impl Store {
    pub fn add_reminder(&self, new: &NewReminder) -> Result<Reminder, Problem> {
        self.reschedule(|db| insert(db, new, &None::<&str>))
    }

    /// What a plan holds is the agent's business.
    pub fn add_plan(&self, new: &NewReminder, plan: &impl Serialize) -> Result<Reminder, Problem> {
        self.reschedule(|db| insert(db, new, &Json(PLAN.versioned(plan))))
    }

    /// Those that are still to ring, the soonest first.
    pub fn reminders(&self) -> Result<Vec<Reminder>, Problem> {
        let select = format!("SELECT * FROM reminders WHERE {WAITING} ORDER BY due, id");
        self.read_reminders(|db| db.prepare(&select)?.query_map([], Reminder::of)?.collect())
    }

    /// One that is still to ring.
    pub fn reminder(&self, id: i64) -> Result<Option<Reminder>, Problem> {
        self.find_reminder(&format!("{WAITING} AND id = ?"), [id])
    }

    /// Whether it is a plan, be it waiting or cancelled.
    pub fn is_plan(&self, id: i64) -> Result<bool, Problem> {
        Ok(self.find_reminder("id = ? AND plan IS NOT NULL", [id])?.is_some())
    }

    /// What there is to snooze, which a plan never is.
    pub fn last_rung_reminder(&self) -> Result<Option<Reminder>, Problem> {
        self.find_reminder("rang_at IS NOT NULL AND plan IS NULL ORDER BY rang_at DESC", [])
    }

    /// Sets one anew under its id, even if it has rung or was cancelled. A plan stays what it is.
    pub fn change_reminder(&self, id: i64, new: &NewReminder) -> Result<Option<Reminder>, Problem> {
        let NewReminder { kind, text, due, repeat, lang, set_at } = new;
        let (due, zone, start) = due.columns();
        self.update_reminder(
            "kind = iif(plan IS NULL, ?, kind), text = ?, lang = ?, set_at = ?, due = ?, zone = ?,
             start = ?, repeat = ?, cancelled_at = NULL WHERE id = ?",
            params![Json(kind), text, Json(lang), At(*set_at), due, zone, start, repeat, id],
        )
    }

    /// It can be restored for at least a day.
    pub fn cancel_reminder(&self, id: i64) -> Result<Option<Reminder>, Problem> {
        let change = format!("cancelled_at = ? WHERE id = ? AND {WAITING}");
        self.update_reminder(&change, (At(Timestamp::now()), id))
    }

    pub fn restore_reminder(&self, id: i64) -> Result<Option<Reminder>, Problem> {
        self.update_reminder("cancelled_at = NULL WHERE id = ? AND cancelled_at IS NOT NULL", [id])
    }

    /// Has one ring again, and returns it. One that repeats keeps its course, and a copy rings in
    /// its place. Each ring is snoozed once: what was moved or cancelled since stays as it is.
    pub fn snooze_reminder(&self, id: i64, until: Timestamp) -> Result<Option<Reminder>, Problem> {
        const RUNG: &str = "id = ?1 AND rang_at NOT NULL AND cancelled_at IS NULL AND plan IS NULL";
        // A copy is known by having been set at the very moment of the ring.
        const COPY: &str = "SELECT copy.id FROM reminders copy, reminders rung WHERE rung.id = ?1
            AND copy.id > ?1 AND (copy.set_at, copy.kind, copy.text) = (rung.rang_at, rung.kind, rung.text)";
        let until = Due::Exact(until);
        let (due, _, start) = until.columns();
        let again = format!(
            "UPDATE reminders SET due = ?2, start = ?3, zone = NULL, set_at = ?4
             WHERE {RUNG} AND due IS NULL AND repeat IS NULL"
        );
        let copy = format!(
            "INSERT INTO reminders (kind, text, lang, set_at, due, start)
             SELECT kind, text, lang, rang_at, ?2, ?3 FROM reminders
             WHERE {RUNG} AND repeat NOT NULL AND NOT EXISTS ({COPY})"
        );
        let select = format!(
            "SELECT * FROM reminders WHERE {WAITING} AND ({RUNG} AND repeat IS NULL OR id IN ({COPY}))"
        );
        self.reschedule(|db| {
            let transaction = db.transaction()?;
            transaction.execute(&again, params![id, due, start, At(Timestamp::now())])?;
            transaction.execute(&copy, params![id, due, start])?;
            let snoozed = transaction.query_row(&select, [id], Reminder::of).optional()?;
            transaction.commit().map(|()| snoozed)
        })
    }

    /// Keeps the time of day of all that was set by the clock of the zone `from`.
    pub fn move_reminders(&self, from: &TimeZone, to: &TimeZone) -> Result<(), Problem> {
        self.reschedule(|db| {
            let transaction = db.transaction()?;
            let rows: Vec<(i64, At)> = transaction
                .prepare("SELECT id, due FROM reminders WHERE zone = ? AND due IS NOT NULL")?
                .query_map([from.iana_name()], |row| row.try_into())?
                .collect::<Result<_, _>>()?;
            for (id, At(due)) in rows {
                let due = to.to_timestamp(from.to_datetime(due)).unwrap_or(due);
                let update = "UPDATE reminders SET due = ?, zone = ? WHERE id = ?";
                transaction.execute(update, (At(due), to.iana_name(), id))?;
            }
            transaction.commit()
        })
    }

    /// Like [`Self::with`], and then wakes the schedulers of all processes.
    pub(crate) fn reschedule<T>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        let outcome = self.with(work)?;
        // A scheduler makes the folder, so without it there is none to wake.
        fs::write(self.home.schedule().join("changed"), Timestamp::now().to_string()).ok();
        Ok(outcome)
    }

    /// On a full disk, the database may be from before there were any.
    pub(crate) fn read_reminders<T: Default>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Problem> {
        self.read(|db| if db.table_exists(None, "rings")? { work(db) } else { Ok(T::default()) })
    }

    fn find_reminder(&self, which: &str, values: impl Params) -> Result<Option<Reminder>, Problem> {
        let select = format!("SELECT * FROM reminders WHERE {which} LIMIT 1");
        self.read_reminders(|db| db.query_row(&select, values, Reminder::of).optional())
    }

    fn update_reminder(&self, set: &str, values: impl Params) -> Result<Option<Reminder>, Problem> {
        let update = format!("UPDATE reminders SET {set} RETURNING *");
        // Unlike `query_row`, this goes on to the commit, where a full disk shows.
        self.reschedule(|db| db.query_one(&update, values, Reminder::of).optional())
    }
}

impl Reminder {
    pub(crate) fn of(row: &Row<'_>) -> rusqlite::Result<Self> {
        let time =
            |column| Ok::<_, rusqlite::Error>(row.get::<_, Option<At>>(column)?.map(|it| it.0));
        let (Json(kind), Json(start), Json(lang), rang_at) =
            (row.get("kind")?, row.get("start")?, row.get("lang")?, time("rang_at")?);
        Ok(Self {
            id: row.get("id")?,
            kind,
            text: row.get("text")?,
            due: time("due")?.or(rang_at).unwrap_or_default(),
            start,
            repeat: row.get("repeat")?,
            lang,
            set_at: time("set_at")?.unwrap_or_default(),
            rang_at,
        })
    }
}

impl Due {
    pub fn new(at: ZonedDateTime, is_exact: bool) -> Self {
        if is_exact { Self::Exact(at.timestamp()) } else { Self::Local(at) }
    }

    /// Its `due`, `zone` and `start`.
    fn columns(&self) -> (At, Option<&str>, Json<DateTime>) {
        match self {
            Self::Exact(at) => (At(*at), None, Json(TimeZone::system().to_datetime(*at))),
            Self::Local(at) => {
                (At(at.timestamp()), at.time_zone().iana_name(), Json(at.datetime()))
            }
        }
    }
}

fn insert(db: &Connection, new: &NewReminder, plan: &dyn ToSql) -> rusqlite::Result<Reminder> {
    let NewReminder { kind, text, due, repeat, lang, set_at } = new;
    let (due, zone, start) = due.columns();
    db.query_one(
        "INSERT INTO reminders (kind, text, lang, set_at, due, zone, start, repeat, plan)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *",
        params![Json(kind), text, Json(lang), At(*set_at), due, zone, start, repeat, plan],
        Reminder::of,
    )
}

/// A column that holds a moment.
pub(crate) struct At(pub(crate) Timestamp);

impl ToSql for At {
    fn to_sql(&self, target: Assign) -> rusqlite::Result<()> {
        self.0.as_millisecond().to_sql(target)
    }
}

impl FromSql for At {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Timestamp::from_millisecond(value.as_i64()?).map(Self).map_err(FromSqlError::other)
    }
}
