use std::path::Path;
use std::sync::Arc;

use rten::ThreadPool;
use serde::{Deserialize, Serialize};

use crate::modernbert::{self, ModernBert};
use crate::onnx::Graph;
use crate::{Error, Result, Tokenizer, json};

pub(crate) const POOLING: &str = "pooling.json";
/// Present if only the start of each vector is kept.
pub(crate) const DIMENSIONS: &str = "dimensions.json";

/// A converted model, loaded into this process.
pub(crate) struct Encoder {
    tokenizer: Tokenizer,
    network: Network,
    pooling: Pooling,
    most_dimensions: usize,
}

enum Network {
    Graph(Box<Graph>),
    ModernBert(Box<ModernBert>),
}

/// How the vectors of a text's tokens become one.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Pooling {
    Mean,
    FirstToken,
}

impl Encoder {
    pub(crate) fn load(folder: &Path) -> Result<Self> {
        let network = if folder.join(modernbert::CONFIG).exists() {
            Network::ModernBert(ModernBert::load(folder)?.into())
        } else {
            Network::Graph(Graph::load(folder)?.into())
        };
        let pooling = json::read(&folder.join(POOLING))?;
        let path = folder.join(DIMENSIONS);
        let most_dimensions = if path.exists() { json::read(&path)? } else { usize::MAX };
        Ok(Self { tokenizer: Tokenizer::load(folder)?, network, pooling, most_dimensions })
    }

    /// What the model reads of `text`.
    pub(crate) fn tokens(&self, text: &str) -> Vec<u32> {
        self.tokenizer.model_input(text)
    }

    /// The unit vector for the [`tokens`](Self::tokens) of each text, computed on `threads`.
    pub(crate) fn embed(
        &self,
        texts: &[&[u32]],
        threads: &Arc<ThreadPool>,
    ) -> Result<Vec<Vec<f32>>> {
        match &self.network {
            Network::Graph(graph) => (texts.iter())
                .map(|tokens| {
                    let (states, width) = graph.run(tokens, threads)?;
                    self.pool(&states, width)
                })
                .collect(),
            Network::ModernBert(model) => (threads.run(|| model.run(texts, self.pooling))?.iter())
                .map(|states| self.pool(states, model.width()))
                .collect(),
        }
    }

    fn pool(&self, states: &[f32], width: usize) -> Result<Vec<f32>> {
        let mut sum = vec![0.0; width.min(self.most_dimensions)];
        for row in states.chunks_exact(width).take(self.pooling.tokens()) {
            sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
        }
        let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt();
        if !length.is_normal() {
            return Err(Error::Unsupported("its output is zero or not a number".to_owned()));
        }
        Ok(sum.iter().map(|value| value / length).collect())
    }
}

impl Pooling {
    /// How many of a text's first tokens it reads.
    pub(crate) fn tokens(self) -> usize {
        match self {
            Self::Mean => usize::MAX,
            Self::FirstToken => 1,
        }
    }
}
