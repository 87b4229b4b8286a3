//! From a caption file to pages of sentences.

mod blocks;
mod formats;
#[cfg(test)]
mod fuzz;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::blocks::{merge, page};
pub(crate) use self::formats::parse;
use crate::clock;

/// What is on the screen for a while. Times are in seconds.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Cue {
    start: f64,
    duration: f64,
    text: String,
}

/// A sentence, or a stretch of speech between pauses.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Block {
    pub(crate) start_s: f64,
    pub(crate) duration_s: f64,
    pub(crate) text: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Transcript {
    pub(crate) lang: String,
    pub(crate) automatic: bool,
    pub(crate) blocks: Vec<Block>,
}

/// One line a block: `[01:35] An actor protects its state.`
pub(crate) fn lines(blocks: &[Block]) -> String {
    let line = |block: &Block| format!("[{}] {}", clock::format(block.start_s as u64), block.text);
    blocks.iter().map(line).collect::<Vec<_>>().join("\n")
}
