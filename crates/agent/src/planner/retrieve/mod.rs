//! Keeps the prompt flat however many tools there are, by showing those that fit the request.

mod glossary;
mod rank;
mod words;

use std::collections::BTreeSet;

use jipsa_hub::Tool;

use self::rank::Ranker;
use super::signature::{Detail, signature};
use crate::{World, clip};

/// How many of the likeliest tools are shown in each detail. The others go by name and arguments.
const TIERS: [(usize, Detail); 2] = [(2, Detail::Full), (10, Detail::Brief)];
/// The weight of each topic, beside that of the one before.
const NEXT_TOPIC: f32 = 0.3;
/// In standard deviations: enough to put a tool among the likeliest.
const IN_USE: f32 = 6.0;

/// What tools are looked up by.
pub(super) struct Need {
    /// The most telling first.
    pub(super) topics: Vec<String>,
    /// The tools of this turn and the last, which a follow-up is likely to need.
    pub(super) in_use: Vec<String>,
}

/// The tools that one request shows.
pub(super) struct Shortlist<'a> {
    shown: Vec<(&'a Tool, String)>,
    left_out: Vec<&'a Tool>,
}

impl<'a> Shortlist<'a> {
    /// Built-ins are always shown, and other tools share what is left of `room`, in bytes.
    pub(super) fn new(tools: &'a [Tool], need: &Need, room: usize, world: &dyn World) -> Self {
        let in_full = |tools: &[&'a Tool]| -> Vec<_> {
            tools.iter().map(|&tool| (tool, signature(tool, Detail::Full))).collect()
        };
        let size = |lines: &[(&Tool, String)]| lines.iter().map(|(_, line)| line.len()).sum();
        let (built_in, others): (Vec<_>, Vec<_>) =
            tools.iter().partition(|tool| tool.is_built_in());
        let mut list = Self { shown: in_full(&built_in), left_out: Vec::new() };
        let mut room = room.saturating_sub(size(&list.shown));
        let all = in_full(&others);
        if size(&all) <= room {
            list.shown.extend(all);
            return list;
        }

        let first_other = list.shown.len();
        for (place, tool) in need.ranked(&others, world).into_iter().enumerate() {
            let tier = TIERS.iter().find(|(places, _)| place < *places);
            let line = signature(tool, tier.map_or(Detail::Bare, |(_, detail)| *detail));
            match room.checked_sub(line.len()) {
                Some(left) => {
                    room = left;
                    list.shown.push((tool, line));
                }
                None => list.left_out.push(tool),
            }
        }
        // With room to spare, the likeliest say more.
        for detail in [Detail::Brief, Detail::Full] {
            for (tool, line) in &mut list.shown[first_other..] {
                let longer = signature(tool, detail);
                let growth = longer.len().checked_sub(line.len());
                if let Some(left) = growth.and_then(|growth| room.checked_sub(growth)) {
                    (room, *line) = (left, longer);
                }
            }
        }
        list
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.shown.iter().map(|(tool, _)| &tool.name)
    }

    pub(super) fn signatures(&self) -> String {
        self.shown.iter().map(|(_, line)| line.as_str()).collect()
    }

    /// The names of the servers that have more to show, if any do.
    pub(super) fn servers_left_out(&self) -> Option<String> {
        let servers: BTreeSet<&str> =
            self.left_out.iter().map(|tool| tool.server.as_str()).collect();
        (!servers.is_empty()).then(|| clip(&Vec::from_iter(servers).join(", "), 500))
    }
}

impl Need {
    /// Best first.
    fn ranked<'a>(&self, tools: &[&'a Tool], world: &dyn World) -> Vec<&'a Tool> {
        let ranker = Ranker::new(tools);
        let head_start = |tool: &Tool| if self.in_use.contains(&tool.name) { IN_USE } else { 0.0 };
        let mut ranked: Vec<_> = tools.iter().map(|&tool| (head_start(tool), tool)).collect();
        for (position, topic) in (0..).zip(&self.topics) {
            for ((total, _), score) in ranked.iter_mut().zip(ranker.scores(topic, world)) {
                *total += score * NEXT_TOPIC.powi(position);
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, tool)| tool).collect()
    }
}
