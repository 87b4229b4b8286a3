use jipsa_messages::Problem;
use rusqlite::{OptionalExtension, Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::database::Json;
use crate::{Format, Store, file};

const ROUTINE: Format = Format(&[]);

impl Store {
    /// In order.
    pub fn routine_names(&self) -> Result<Vec<String>, Problem> {
        self.read(|db| {
            let name =
                |row: &Row<'_>| Ok(String::from_utf8_lossy(row.get_ref(0)?.as_bytes()?).into());
            db.prepare("SELECT name FROM routines ORDER BY name")?.query_map([], name)?.collect()
        })
    }

    /// What a routine holds is the agent's business.
    pub fn routine<T: DeserializeOwned>(&self, name: &str) -> Result<T, Problem> {
        let select = "SELECT CAST(routine AS BLOB) FROM routines WHERE name = ?";
        let json: Option<Vec<u8>> =
            self.read(|db| db.query_row(select, [name], |row| row.get(0)).optional())?;
        ROUTINE.read(&json.unwrap_or_default()).map_err(|why| file::illegible(name, why))
    }

    /// Returns whether it was added, which it is not if the name is taken.
    pub fn add_routine(&self, name: &str, routine: &impl Serialize) -> Result<bool, Problem> {
        self.with(|db| {
            let row = params![name, Json(ROUTINE.versioned(routine))];
            Ok(db.execute("INSERT OR IGNORE INTO routines VALUES (?, ?)", row)? > 0)
        })
    }

    pub fn save_routine(&self, name: &str, routine: &impl Serialize) -> Result<(), Problem> {
        self.with(|db| {
            db.execute(
                "INSERT OR REPLACE INTO routines VALUES (?, ?)",
                params![name, Json(ROUTINE.versioned(routine))],
            )
            .map(drop)
        })
    }

    pub fn remove_routine(&self, name: &str) -> Result<(), Problem> {
        self.read(|db| db.execute("DELETE FROM routines WHERE name = ?", [name]).map(drop))
    }
}
