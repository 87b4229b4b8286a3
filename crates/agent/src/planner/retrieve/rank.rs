//! How well each tool fits a text, in either language.

use std::collections::{HashMap, HashSet};

use jipsa_hub::Tool;
use jipsa_locales::Words;
use jipsa_locales::korean::{self, is_hangul};
use jipsa_messages::clip;

use super::glossary::notions;
use super::words::{sound, split, stem};
use crate::world::World;

/// A long description says what the tool is for at its start.
const DESCRIPTION_READ: usize = 300;
/// The weight of meaning, beside that of words.
const MEANING: f32 = 1.0;
/// A request names the errand more often than the very tool, so a tool's neighbours gain by it.
const NEIGHBOURS: f32 = 0.5;

/// Tools, by the stems and sounds of their words.
pub(super) struct Ranker<'a> {
    tools: &'a [&'a Tool],
    /// For each stem, how strongly each tool has it.
    stems: HashMap<String, Vec<f32>>,
    /// The stems of tools' and servers' names, by their sound.
    sounds: HashMap<String, HashSet<String>>,
}

impl<'a> Ranker<'a> {
    pub(super) fn new(tools: &'a [&'a Tool]) -> Self {
        let mut ranker = Self { tools, stems: HashMap::new(), sounds: HashMap::new() };
        for (at, tool) in tools.iter().enumerate() {
            let description = clip(tool.description(), DESCRIPTION_READ);
            for (text, strength) in [(&description, 1.0), (&tool.name, 2.0)] {
                for word in split(text) {
                    let holders = ranker.stems.entry(stem(&word));
                    holders.or_insert_with(|| vec![0.0; tools.len()])[at] = strength;
                }
            }
            // Two consonants tell one server from the others, but not one word from all others.
            for (text, shortest) in [(&tool.server, 2), (&tool.name, 3)] {
                for word in split(text).filter(|word| sound(word).len() >= shortest) {
                    ranker.sounds.entry(sound(&word)).or_default().insert(stem(&word));
                }
            }
        }
        ranker
    }

    /// A score for each tool. `world` adds meaning to words if it has an embedding model.
    pub(super) fn scores(&self, text: &str, world: &dyn World) -> Vec<f32> {
        let mut scores = standardized(self.by_words(text));
        let describe = |tool: &&Tool| {
            let name = split(&tool.name).collect::<Vec<_>>().join(" ");
            format!("{name}: {}", clip(tool.description(), DESCRIPTION_READ))
        };
        let descriptions: Vec<String> = self.tools.iter().map(describe).collect();
        if let Some(closeness) = world.closeness(text, &descriptions) {
            scores.iter_mut().zip(standardized(closeness)).for_each(|(s, c)| *s += MEANING * c);
        }

        let mut best: HashMap<&str, f32> = HashMap::new();
        for (tool, &score) in self.tools.iter().zip(&scores) {
            best.entry(&tool.server).and_modify(|best| *best = best.max(score)).or_insert(score);
        }
        let with_neighbours = |(tool, own): (&&Tool, f32)| own + NEIGHBOURS * best[&*tool.server];
        self.tools.iter().zip(scores).map(with_neighbours).collect()
    }

    /// Each notion in the text counts once for a tool, by the rarest word that the tool has for it.
    fn by_words(&self, text: &str) -> Vec<f32> {
        let words: HashSet<String> = split(text).collect();
        let own = words.iter().map(|word| vec![stem(word)]);
        let borrowed = words.iter().map(|word| self.sounding_like(word));
        let mut scores = vec![0.0; self.tools.len()];
        for stems in own.chain(borrowed).chain(notions(text).map(<[_]>::to_vec)) {
            let mut fits = vec![0.0_f32; self.tools.len()];
            for holders in stems.iter().filter_map(|stem| self.stems.get(stem)) {
                let count = holders.iter().filter(|strength| **strength > 0.0).count();
                let rarity = (self.tools.len() as f32 / count as f32).ln();
                fits.iter_mut().zip(holders).for_each(|(fit, own)| *fit = fit.max(own * rarity));
            }
            scores.iter_mut().zip(fits).for_each(|(score, fit)| *score += fit);
        }
        scores
    }

    /// The stems that a Korean word may be borrowed from, with or without its particle.
    fn sounding_like(&self, word: &str) -> Vec<String> {
        static PARTICLES: Words = korean::PARTICLES.list("case + place + link + after a loanword");
        let bare = PARTICLES.iter().filter_map(|particle| word.strip_suffix(particle));
        let korean = [word].into_iter().chain(bare).filter(|bare| bare.starts_with(is_hangul));
        korean.filter_map(|bare| self.sounds.get(&sound(bare))).flatten().cloned().collect()
    }
}

/// In standard deviations from the mean, so that scores of different kinds can be added.
fn standardized(scores: Vec<f32>) -> Vec<f32> {
    let count = scores.len() as f32;
    let mean = scores.iter().sum::<f32>() / count;
    let deviation = (scores.iter().map(|score| (score - mean).powi(2)).sum::<f32>() / count).sqrt();
    scores.into_iter().map(|score| (score - mean) / deviation.max(f32::EPSILON)).collect()
}
