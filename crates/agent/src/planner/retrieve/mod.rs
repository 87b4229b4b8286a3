//! Keeps the prompt flat however many tools there are, by showing those that fit the request.

mod glossary;
mod rank;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use jipsa_hub::Tool;
use jipsa_messages::clip;

use self::rank::Ranker;
use super::signature::{Detail, signature};
use crate::world::World;

/// How many of the likeliest tools are shown in each detail. The others go by name and arguments.
const TIERS: [(usize, Detail); 2] = [(2, Detail::Full), (10, Detail::Brief)];
/// The bytes that the built-ins may take, however many there are. The rest is for the user's servers.
const BUILT_IN_ROOM: usize = 4_800;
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
    shown: Vec<(&'a Tool, Detail, String)>,
    left_out: Vec<&'a Tool>,
}

impl<'a> Shortlist<'a> {
    /// The likeliest tools share `room`, in bytes. A built-in is at least named.
    pub(super) fn new(tools: &'a [Tool], need: &Need, room: usize, world: &dyn World) -> Self {
        let entry = |tool: &'a Tool, detail| (tool, detail, signature(tool, detail));
        let all: Vec<_> = tools.iter().map(|tool| entry(tool, Detail::Full)).collect();
        if size(&all, |_| true) <= room && size(&all, Tool::is_built_in) <= BUILT_IN_ROOM {
            return Self { shown: all, left_out: Vec::new() };
        }

        let bare =
            |tool: &Tool| if tool.is_built_in() { signature(tool, Detail::Bare).len() } else { 0 };
        let mut room = room.saturating_sub(tools.iter().map(bare).sum());
        let mut list = Self { shown: Vec::new(), left_out: Vec::new() };
        for (place, tool) in need.ranked(&Vec::from_iter(tools), world).into_iter().enumerate() {
            let tier = TIERS.iter().find(|(places, _)| place < *places);
            let shown = entry(tool, tier.map_or(Detail::Bare, |(_, detail)| *detail));
            match (room + bare(tool)).checked_sub(shown.2.len()) {
                Some(left) => {
                    room = left;
                    list.shown.push(shown);
                }
                None if tool.is_built_in() => list.shown.push(entry(tool, Detail::Bare)),
                None => list.left_out.push(tool),
            }
        }
        // With room to spare, the likeliest say more.
        let mut share = BUILT_IN_ROOM.saturating_sub(size(&list.shown, Tool::is_built_in));
        for detail in [Detail::Brief, Detail::Full] {
            for shown in &mut list.shown {
                let longer = entry(shown.0, detail);
                let Some(growth) = longer.2.len().checked_sub(shown.2.len()) else { continue };
                let of_share = if shown.0.is_built_in() { growth } else { 0 };
                if growth <= room && of_share <= share {
                    (room, share, *shown) = (room - growth, share - of_share, longer);
                }
            }
        }
        list
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.shown.iter().map(|(tool, ..)| &tool.name)
    }

    /// A line a tool, and then one for the rest of each toolbox.
    pub(super) fn signatures(&self) -> String {
        let (mut lines, mut toolboxes) = (String::new(), BTreeMap::<&str, Vec<&str>>::new());
        for (tool, detail, line) in &self.shown {
            if tool.is_built_in() && *detail == Detail::Bare {
                toolboxes.entry(&tool.server).or_default().push(line.trim_end());
            } else {
                lines += line;
            }
        }
        lines.extend(
            toolboxes.iter().map(|(name, rest)| format!("Also for {name}: {}\n", rest.join(" "))),
        );
        lines
    }

    /// The names of the servers that have more to show, if any do.
    pub(super) fn servers_left_out(&self) -> Option<String> {
        let servers: BTreeSet<&str> =
            self.left_out.iter().map(|tool| tool.server.as_str()).collect();
        (!servers.is_empty()).then(|| clip(&Vec::from_iter(servers).join(", "), 500))
    }
}

/// The bytes of some tools' signatures.
fn size(shown: &[(&Tool, Detail, String)], counts: fn(&Tool) -> bool) -> usize {
    shown.iter().filter(|(tool, ..)| counts(tool)).map(|(.., line)| line.len()).sum()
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
