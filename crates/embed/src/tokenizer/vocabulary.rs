use std::fs;
use std::path::Path;

use fst::raw::{Fst, Output};

use crate::{Error, Result};

/// Sets a merge's key apart from a token's, as UTF-8 never has this byte.
const MERGE: u8 = 0xFF;

/// Every token's text and every merge, as an automaton that needs no building once read.
pub(super) struct Vocabulary(Fst<Vec<u8>>);

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) id: u32,
    /// The logarithm of its probability, where the algorithm has one.
    pub(super) score: f32,
}

impl Vocabulary {
    /// `merges` are the pairs that byte-pair encoding joins, in its order.
    pub(super) fn write(
        path: &Path,
        tokens: Vec<(String, Token)>,
        merges: &[(String, String)],
    ) -> Result<()> {
        let tokens = tokens.into_iter().map(|(text, token)| (text.into_bytes(), token.pack()));
        let merges = (0..).zip(merges).map(|(rank, (a, b))| (merge_key(a, b).collect(), rank));
        let mut entries: Vec<_> = tokens.chain(merges).collect();
        // Of two with one text, the later counts.
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
        entries.dedup_by(|a, b| a.0 == b.0);
        let automaton = Fst::from_iter_map(entries).map_err(Error::damaged(path))?;
        fs::write(path, automaton.as_bytes()).map_err(Error::io(path))
    }

    pub(super) fn load(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).map_err(Error::io(path))?;
        let automaton = Fst::new(bytes).map_err(Error::damaged(path))?;
        automaton.verify().map_err(Error::damaged(path))?;
        Ok(Self(automaton))
    }

    pub(super) fn id(&self, text: &str) -> Option<u32> {
        self.get(text.bytes()).map(|value| Token::unpack(value).id)
    }

    /// The place of the merge of two tokens among all merges.
    pub(super) fn rank(&self, left: &str, right: &str) -> Option<u64> {
        self.get(merge_key(left, right))
    }

    /// Visits each token that is `marker` and then a start of `text`, shortest first, with the
    /// length of that start.
    pub(super) fn prefixes(&self, marker: &str, text: &str, mut visit: impl FnMut(usize, Token)) {
        let (mut node, mut output) = (self.0.root(), Output::zero());
        for (index, byte) in marker.bytes().chain(text.bytes()).enumerate() {
            let Some(edge) = node.find_input(byte) else { return };
            let transition = node.transition(edge);
            (node, output) = (self.0.node(transition.addr), output.cat(transition.out));
            if node.is_final() && index >= marker.len() {
                let token = Token::unpack(output.cat(node.final_output()).value());
                visit(index + 1 - marker.len(), token);
            }
        }
    }

    fn get(&self, key: impl Iterator<Item = u8>) -> Option<u64> {
        let (mut node, mut output) = (self.0.root(), Output::zero());
        for byte in key {
            let transition = node.transition(node.find_input(byte)?);
            (node, output) = (self.0.node(transition.addr), output.cat(transition.out));
        }
        node.is_final().then(|| output.cat(node.final_output()).value())
    }
}

/// It starts with the merged token's text, so that the two share their way through the automaton.
fn merge_key(left: &str, right: &str) -> impl Iterator<Item = u8> {
    let split = (left.len() as u16).to_be_bytes();
    left.bytes().chain(right.bytes()).chain([MERGE]).chain(split)
}

impl Token {
    fn pack(self) -> u64 {
        u64::from(self.id) << 32 | u64::from(self.score.to_bits())
    }

    fn unpack(bits: u64) -> Self {
        Self { id: (bits >> 32) as u32, score: f32::from_bits(bits as u32) }
    }
}
