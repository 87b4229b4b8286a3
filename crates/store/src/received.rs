//! The files in `received`: pictures that the user attached, and what servers sent.
//!
//! Each has a name that nothing else has, so the turns that it belongs to are those that mention it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use jipsa_messages::Problem;
use rusqlite::{Connection, Params};

use crate::{ConversationId, Home, Store, file};

/// How many hexadecimal digits such a name has. Any other file there is not Jipsa's.
const NAME_DIGITS: usize = 32;

#[derive(Default)]
pub(crate) struct Received(Vec<PathBuf>);

impl Store {
    /// Removes the received files that `is_disposable` picks, unless a turn or a routine mentions
    /// them.
    pub fn remove_stray_files(&self, is_disposable: impl Fn(&Path) -> bool) -> Result<(), Problem> {
        // They may belong to conversations that the user will yet recover.
        if self.kept_aside().next().is_some() {
            return Ok(());
        }
        let mut received = Received::list(&self.home);
        received.0.retain(|path| is_disposable(path));
        self.remove_unmentioned(received)
    }

    pub(crate) fn remove_unmentioned(&self, received: Received) -> Result<(), Problem> {
        if received.0.is_empty() {
            return Ok(());
        }
        let all = "SELECT record FROM turns UNION ALL SELECT routine FROM routines";
        let wanted = self.read_turns(|db| received.mentioned(db, all, []))?;
        received.0.iter().filter(|path| !wanted.0.contains(path)).try_for_each(|path| {
            match fs::remove_file(path) {
                Err(cause) if cause.kind() != ErrorKind::NotFound => {
                    Err(file::unwritable(path, cause))
                }
                _ => Ok(()),
            }
        })
    }
}

impl Received {
    pub(crate) fn list(home: &Home) -> Self {
        let entries = home.received().read_dir().into_iter().flatten().flatten();
        Self(entries.map(|entry| entry.path()).filter(|path| name(path).is_some()).collect())
    }

    /// Those that `text` mentions.
    pub(crate) fn within(&self, text: &str) -> Self {
        let runs = text.split(|c: char| !c.is_ascii_hexdigit());
        let names: Vec<&str> = runs.filter(|run| run.len() == NAME_DIGITS).collect();
        let is_named = |path: &&PathBuf| name(path).is_some_and(|name| names.contains(&name));
        Self(self.0.iter().filter(is_named).cloned().collect())
    }

    /// Those that a conversation's turns mention.
    pub(crate) fn of_turns(&self, db: &Connection, id: ConversationId) -> rusqlite::Result<Self> {
        self.mentioned(db, "SELECT record FROM turns WHERE conversation = ?", [id])
    }

    fn mentioned(&self, db: &Connection, texts: &str, of: impl Params) -> rusqlite::Result<Self> {
        let mut select = db.prepare(texts)?;
        let (mut rows, mut found) = (select.query(of)?, Vec::new());
        while let Some(row) = rows.next()? {
            let text = String::from_utf8_lossy(row.get_ref(0)?.as_bytes().unwrap_or_default());
            if text.contains(Home::RECEIVED) {
                found.extend(self.within(&text).0);
            }
        }
        Ok(Self(found))
    }
}

fn name(path: &Path) -> Option<&str> {
    let stem = path.file_stem()?.to_str()?;
    (stem.len() == NAME_DIGITS && stem.bytes().all(|it| it.is_ascii_hexdigit())).then_some(stem)
}
