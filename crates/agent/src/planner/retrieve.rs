//! Keeps the prompt flat however many tools there are, by showing those that fit the request.

use std::collections::{BTreeSet, HashSet};

use jipsa_hub::Tool;

use super::signature::{Detail, signature};
use crate::clip;

/// The bytes for other servers' signatures. Built-ins are always shown.
const BUDGET: usize = 4_600;

/// The tools that one request shows.
pub(super) struct Shortlist<'a> {
    shown: Vec<(&'a Tool, String)>,
    left_out: Vec<&'a Tool>,
}

impl<'a> Shortlist<'a> {
    /// `topics` are texts to look tools up by, the most telling first.
    pub(super) fn new(tools: &'a [Tool], topics: &[String], in_use: &[String]) -> Self {
        let signed = |tools: &[&'a Tool], detail| -> Vec<_> {
            tools.iter().map(|&tool| (tool, signature(tool, detail))).collect()
        };
        let (built_in, others): (Vec<_>, Vec<_>) =
            tools.iter().partition(|tool| tool.effect.is_some());
        let mut list = Self { shown: signed(&built_in, Detail::Full), left_out: Vec::new() };
        let all = signed(&others, Detail::Full);
        if all.iter().map(|(_, line)| line.len()).sum::<usize>() <= BUDGET {
            list.shown.extend(all);
            return list;
        }
        let mut room = BUDGET;
        for (tool, line) in signed(&rank(others, topics, in_use), Detail::Brief) {
            match room.checked_sub(line.len()) {
                Some(left) => {
                    room = left;
                    list.shown.push((tool, line));
                }
                None => list.left_out.push(tool),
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
        (!servers.is_empty()).then(|| clip(&Vec::from_iter(servers).join(", "), 400))
    }
}

/// Best first, by the rarity of the words that a tool shares with the topics.
fn rank<'a>(tools: Vec<&'a Tool>, topics: &[String], in_use: &[String]) -> Vec<&'a Tool> {
    let names: Vec<_> = tools.iter().map(|tool| words(&tool.name)).collect();
    let descriptions: Vec<_> = tools.iter().map(|tool| words(tool.description())).collect();
    let mut scores: Vec<f64> =
        tools.iter().map(|tool| if in_use.contains(&tool.name) { 5.0 } else { 0.0 }).collect();
    for (position, topic) in (0..).zip(topics) {
        for word in words(topic) {
            let fit = |(name, description): (&HashSet<_>, &HashSet<_>)| {
                2.0 * f64::from(name.contains(&word)) + f64::from(description.contains(&word))
            };
            let fits: Vec<f64> = names.iter().zip(&descriptions).map(fit).collect();
            let holders = fits.iter().filter(|fit| **fit > 0.0).count();
            let weight =
                (1.0 + tools.len() as f64 / (1.0 + holders as f64)).ln() * 0.3f64.powi(position);
            scores.iter_mut().zip(fits).for_each(|(score, fit)| *score += weight * fit);
        }
    }
    let mut ranked: Vec<_> = scores.into_iter().zip(tools).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().map(|(_, tool)| tool).collect()
}

/// Lowercase words, cut short so that their endings don't count.
fn words(text: &str) -> HashSet<String> {
    let stem = |word: &str| word.to_lowercase().trim_end_matches('s').chars().take(6).collect();
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1).map(stem).collect()
}
