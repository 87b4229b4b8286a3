use jipsa_messages::Problem;
use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Store;
use crate::damage::legible;
use crate::database::Json;

impl Store {
    /// Every saved routine, by name. What a routine holds is the agent's business.
    pub fn routines<T: DeserializeOwned>(&self) -> Result<Vec<T>, Problem> {
        self.read(|db| {
            let mut select = db.prepare("SELECT routine FROM routines ORDER BY name")?;
            legible(select.query_map([], |row| Ok(row.get::<_, Json<T>>(0)?.0))?)
        })
    }

    /// Returns whether it was added, which it is not if the name is taken.
    pub fn add_routine(&self, name: &str, routine: &impl Serialize) -> Result<bool, Problem> {
        self.with(|db| {
            let row = params![name, Json(routine)];
            Ok(db.execute("INSERT OR IGNORE INTO routines VALUES (?, ?)", row)? > 0)
        })
    }

    pub fn save_routine(&self, name: &str, routine: &impl Serialize) -> Result<(), Problem> {
        self.with(|db| {
            db.execute(
                "INSERT OR REPLACE INTO routines VALUES (?, ?)",
                params![name, Json(routine)],
            )
            .map(drop)
        })
    }

    pub fn remove_routine(&self, name: &str) -> Result<(), Problem> {
        self.read(|db| db.execute("DELETE FROM routines WHERE name = ?", [name]).map(drop))
    }
}
