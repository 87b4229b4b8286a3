use std::fs;
use std::path::Path;

use fst::raw::{Fst, Output};

use crate::{Error, Result};

/// Every token's text, as an automaton that needs no building once read.
pub(super) struct Vocabulary(Fst<Vec<u8>>);

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) id: u32,
    /// The logarithm of its probability, where the algorithm has one.
    pub(super) score: f32,
}

impl Vocabulary {
    pub(super) fn write(path: &Path, mut tokens: Vec<(String, Token)>) -> Result<()> {
        // Of two tokens with one text, the later counts.
        tokens.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.id.cmp(&a.1.id)));
        tokens.dedup_by(|a, b| a.0 == b.0);
        let entries = tokens.into_iter().map(|(text, token)| (text, token.pack()));
        let automaton = Fst::from_iter_map(entries).map_err(Error::damaged(path))?;
        fs::write(path, automaton.as_bytes()).map_err(Error::io(path))
    }

    pub(super) fn load(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).map_err(Error::io(path))?;
        let automaton = Fst::new(bytes).map_err(Error::damaged(path))?;
        automaton.verify().map_err(Error::damaged(path))?;
        Ok(Self(automaton))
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
}

impl Token {
    fn pack(self) -> u64 {
        u64::from(self.id) << 32 | u64::from(self.score.to_bits())
    }

    fn unpack(bits: u64) -> Self {
        Self { id: (bits >> 32) as u32, score: f32::from_bits(bits as u32) }
    }
}
