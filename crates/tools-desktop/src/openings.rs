//! Which of a program's windows Jipsa opened, so that closing "it" spares the others.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jipsa_platform::desktop::{Instance, Program, Window};
use serde::{Deserialize, Serialize};

use crate::note::Note;

/// The latest opening of each program, by its id.
#[derive(Clone)]
pub(crate) struct Openings(Note<BTreeMap<String, Opening>>);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Opening {
    /// What ran of the program already.
    before: Instance,
    /// What had been added when its start was over. A slow program has no window yet.
    added: Instance,
    /// The windows in `before` that Jipsa had not opened either.
    older: Vec<Window>,
}

impl Openings {
    pub(crate) fn new(file: PathBuf) -> Self {
        Self(Note::new(file))
    }

    pub(crate) fn latest(&self, program: &Program) -> Opening {
        self.0.read().remove(&program.id).unwrap_or_default()
    }

    pub(crate) fn note(&self, program: &Program, before: &Instance, after: &Instance) {
        self.0.change(|openings| {
            let opening = openings.entry(program.id.clone()).or_default();
            *opening = opening.followed_by(before, after);
        });
    }
}

impl Opening {
    /// The part of a running program that this opening gave, unless that can't be told.
    pub(crate) fn part_of(&self, now: &Instance) -> Option<Instance> {
        let (new, mut part) = (now.without(&self.before), now.shared_with(&self.added));
        if self.added.is_empty() && new.windows.is_empty() {
            // It only raised a window, which an earlier opening may have given.
            part.windows =
                now.windows.iter().copied().filter(|it| !self.older.contains(it)).collect();
            (part.windows.len() <= 1).then_some(())?;
        } else if self.added.windows.is_empty() {
            part.windows = new.windows;
            if part.windows.len() > 1 {
                part.windows.retain(|window| self.added.processes.contains(&window.pid));
                (part.windows.len() == 1).then_some(())?;
            }
        }
        let is_part = |pid: &u32| part.processes.contains(pid) || part.has_window_of(*pid);
        part.processes = new.processes.into_iter().filter(is_part).collect();
        // The user's later windows may be drawn by the process that Jipsa started.
        let rest = now.without(&part);
        if part.processes.iter().any(|&pid| rest.has_window_of(pid)) {
            part.processes.clear();
        }
        Some(part)
    }

    /// How many of the user's own windows stand beside the one that this opening gave.
    pub(crate) fn older_windows(&self, now: &Instance) -> usize {
        let is_open = self.part_of(now).is_none_or(|part| !part.windows.is_empty());
        now.windows.iter().filter(|window| is_open && self.older.contains(window)).count()
    }

    fn followed_by(&self, before: &Instance, after: &Instance) -> Self {
        let was_opened = |window: &Window| {
            self.added.windows.contains(window)
                || self.before.windows.contains(window) && !self.older.contains(window)
        };
        let older = before.windows.iter().copied().filter(|it| !was_opened(it)).collect();
        Self { before: before.clone(), added: after.without(before), older }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each window is its id and its process.
    fn running(windows: &[(usize, u32)], processes: &[u32]) -> Instance {
        let windows = windows.iter().map(|&(id, pid)| Window { id, pid }).collect();
        Instance { windows, processes: processes.to_vec() }
    }

    #[test]
    fn a_window_that_comes_late_is_known_by_its_process_or_not_at_all() {
        let before = running(&[(1, 10)], &[10]);
        let slow = Opening::default().followed_by(&before, &running(&[(1, 10)], &[10, 20]));
        let now = running(&[(1, 10), (2, 20), (3, 30)], &[10, 20, 30]);
        assert_eq!(slow.part_of(&now), Some(running(&[(2, 20)], &[20])));

        let handed_over = Opening::default().followed_by(&before, &before);
        let one_more = running(&[(1, 10), (2, 10)], &[10]);
        assert_eq!(handed_over.part_of(&one_more), Some(running(&[(2, 10)], &[])));
        assert_eq!(handed_over.part_of(&running(&[(1, 10), (2, 10), (3, 10)], &[10])), None);
    }

    #[test]
    fn a_process_that_draws_a_later_window_is_no_longer_ours_to_end() {
        let first = Opening::default().followed_by(&running(&[], &[]), &running(&[(1, 10)], &[10]));
        let shared = running(&[(1, 10), (2, 10)], &[10]);
        assert_eq!(first.part_of(&shared), Some(running(&[(1, 10)], &[])));
        assert_eq!(first.part_of(&running(&[(2, 10)], &[10])), Some(Instance::default()));
    }

    #[test]
    fn a_window_that_was_only_raised_is_ours_if_we_opened_it_before() {
        let one = running(&[(1, 10)], &[10]);
        let raised = Opening::default().followed_by(&one, &one);
        assert_eq!(raised.part_of(&one), Some(Instance::default()));
        let opened = Opening::default().followed_by(&Instance::default(), &one);
        assert_eq!(opened.followed_by(&one, &one).part_of(&one), Some(running(&[(1, 10)], &[])));
    }

    #[test]
    fn windows_of_earlier_openings_are_not_the_users_own() {
        let [one, two, three] =
            [1, 2, 3].map(|count| running(&[(1, 9), (2, 9), (3, 9)][..count], &[9]));
        let second = Opening::default().followed_by(&one, &two).followed_by(&two, &three);
        assert_eq!(second.older_windows(&three), 1);
        assert_eq!(second.older_windows(&two), 0);
    }
}
