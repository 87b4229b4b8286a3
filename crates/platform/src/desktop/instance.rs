//! A program as it starts and runs.

use serde::{Deserialize, Serialize};

use super::Result;

/// What runs of one program, or a part of that.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instance {
    pub windows: Vec<Window>,
    /// Only those that are the program's alone, so a window's process may not be among them.
    pub processes: Vec<u32>,
}

/// Systems give a closed window's id to a new one, which the process then tells apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub id: usize,
    /// 0 if it is unknown.
    pub pid: u32,
}

impl Instance {
    pub fn is_empty(&self) -> bool {
        self.windows.is_empty() && self.processes.is_empty()
    }

    /// The windows and processes that `other` doesn't have.
    pub fn without(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest.windows.retain(|window| !other.windows.contains(window));
        rest.processes.retain(|pid| !other.processes.contains(pid));
        rest
    }

    /// The windows and processes that `other` has too.
    pub fn shared_with(&self, other: &Self) -> Self {
        self.without(&self.without(other))
    }

    pub fn has_window_of(&self, pid: u32) -> bool {
        self.windows.iter().any(|window| window.pid == pid)
    }
}

/// Something that was just started, and may yet fail.
pub struct Started(Box<dyn FnMut() -> Result<Stage> + Send>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// It runs, and has not been seen on the screen.
    Starting,
    Shown,
    /// What was started has ended well, as it does when another process takes the work over.
    HandedOver,
}

impl Started {
    /// How far it has come by now, or why it failed.
    pub fn stage(&mut self) -> Result<Stage> {
        (self.0)()
    }

    pub(super) fn new(stage: impl FnMut() -> Result<Stage> + Send + 'static) -> Self {
        Self(Box::new(stage))
    }

    pub(super) fn handed_over() -> Self {
        Self::new(|| Ok(Stage::HandedOver))
    }
}
