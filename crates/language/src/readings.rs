//! Finds every way in which commands account for a whole sentence.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::matcher::{MOST_WAYS, Matcher};
use crate::text::link_paths;
use crate::{Slots, Text};

/// No everyday command is longer, apart from its links.
const LONGEST_SENTENCE: usize = 160;
const LONGEST_LINKS: usize = 2_000;
const MOST_COMMANDS: usize = 4;

/// One rule, matched to a stretch of a sentence.
#[derive(Debug, Clone)]
pub struct Command<'a> {
    pub intent: &'static str,
    pub slots: Slots<'a>,
}

impl Command<'_> {
    pub fn is_last_resort(&self) -> bool {
        self.slots.has("last_resort")
    }
}

type Readings<'a> = Vec<Vec<Command<'a>>>;

impl<'a> Text<'a> {
    /// Those with the fewest commands come first, then those of earlier rules. A command that is
    /// tagged `alone` joins no other, and one that is tagged `last_resort` comes after all others.
    pub fn readings(&self) -> Readings<'a> {
        if self.is_too_long() || self.ends_with("unfinished") {
            return Vec::new();
        }
        let mut readings = self.readings_from(0, MOST_COMMANDS, &mut HashMap::new());
        readings.sort_by_key(|all| (all.iter().any(Command::is_last_resort), all.len()));
        readings
    }

    /// Whether it asks to know, and not to have something done: "크롬 꺼?", but not "크롬 꺼줄래?".
    pub fn is_question(&self) -> bool {
        let typed = self.as_str();
        typed.contains(['?', '？']) && !typed.contains("://") && !self.contains("request")
    }

    fn is_too_long(&self) -> bool {
        let typed = self.as_str();
        let links: usize = link_paths(typed).map(|path| typed[path].chars().count()).sum();
        typed.chars().nth(LONGEST_SENTENCE + links.min(LONGEST_LINKS)).is_some()
    }

    fn readings_from(
        &self,
        start: usize,
        commands_left: usize,
        known: &mut HashMap<(usize, usize), Readings<'a>>,
    ) -> Readings<'a> {
        if commands_left == 0 {
            return Vec::new();
        }
        if let Some(readings) = known.get(&(start, commands_left)) {
            return readings.clone();
        }
        let mut readings = Vec::new();
        // The last first: a filler is more likely a filler than the start of a name.
        let starts = self.past_any("lead", start).into_iter().rev();
        let starts: Vec<_> = starts.map(|at| (at, Slots::default())).collect();
        let mut matcher = Matcher::new(self);
        let tails = vec![OnceCell::new(); self.letters.len() + 1];
        for rule in self.patterns.rules() {
            for (end, slots) in matcher.advance(&rule.pattern, &starts) {
                let is_alone = slots.has("alone");
                if !self.is_edge(end) || readings.len() > MOST_WAYS || is_alone && start > 0 {
                    continue;
                }
                let command = Command { intent: rule.intent, slots };
                let ends = tails[end].get_or_init(|| self.past_any("tail", end));
                if ends.contains(&self.letters.len()) {
                    readings.push(vec![command.clone()]);
                }
                if is_alone {
                    continue;
                }
                for next in ends.iter().flat_map(|end| self.next_command(*end)) {
                    let rests = self.readings_from(next, commands_left - 1, known).into_iter();
                    readings.extend(rests.map(|rest| [vec![command.clone()], rest].concat()));
                }
            }
        }
        known.insert((start, commands_left), readings.clone());
        readings
    }

    /// Where another command could start, after one that ended at `end`.
    fn next_command(&self, end: usize) -> Vec<usize> {
        let mut starts = self.ends("join", end);
        if end < self.letters.len()
            && (self.is_after_comma(end) || self.ends_at("joining-end", end))
        {
            starts.push(end);
        }
        starts
    }
}
