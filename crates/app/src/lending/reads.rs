//! Whether another agent may be holding something of the user's.

use std::time::{Duration, Instant};

use jipsa_hub::Tool;
use jipsa_toolbox::Effect;
use parking_lot::Mutex;

/// The service outlives an agent's task, and can't tell when that has ended.
const RECENT: Duration = Duration::from_hours(1);
/// The toolboxes whose reads give the user's own words.
const PERSONAL: [&str; 2] = ["files", "agenda"];

/// When an agent last read a file, a note, the clipboard or the screen through this process.
#[derive(Default)]
pub(crate) struct Reads(Mutex<Option<Instant>>);

impl Reads {
    pub(super) fn note(&self, tool: &Tool) {
        let has = |effect| tool.effects().contains(&effect);
        if has(Effect::PrivateRead) || (has(Effect::Read) && PERSONAL.contains(&&*tool.server)) {
            *self.0.lock() = Some(Instant::now());
        }
    }

    pub(super) fn are_recent(&self) -> bool {
        self.0.lock().is_some_and(|last| last.elapsed() < RECENT)
    }
}
