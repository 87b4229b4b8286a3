use std::fmt::Display;
use std::io;
use std::path::Path;
use std::sync::Arc;

use rten::{LoadErrorKind, ModelOptions, NodeId, RunOptions, ThreadPool};
use rten_tensor::prelude::*;
use rten_tensor::{NdTensor, Tensor};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, Tokenizer, json};

pub(crate) const GRAPH: &str = "graph.onnx";
pub(crate) const POOLING: &str = "pooling.json";
/// Present if only the start of each vector is kept.
pub(crate) const DIMENSIONS: &str = "dimensions.json";

/// A converted model, loaded into this process.
pub(crate) struct Encoder {
    tokenizer: Tokenizer,
    graph: rten::Model,
    inputs: Vec<(NodeId, Input)>,
    output: NodeId,
    pooling: Pooling,
    most_dimensions: usize,
}

/// How the vectors of a text's tokens become one.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Pooling {
    Mean,
    FirstToken,
}

enum Input {
    Tokens,
    /// The same value for every token, as there is one segment and no padding.
    Constant(i32),
}

impl Encoder {
    pub(crate) fn load(folder: &Path) -> Result<Self> {
        let graph = load_graph(&folder.join(GRAPH))?;
        let input = |&id| match graph.node_info(id).and_then(|info| info.name()) {
            Some("input_ids") => Ok((id, Input::Tokens)),
            Some("attention_mask") => Ok((id, Input::Constant(1))),
            Some("token_type_ids") => Ok((id, Input::Constant(0))),
            name => Err(unsupported(format!("it needs the input `{}`", name.unwrap_or_default()))),
        };
        let inputs = graph.input_ids().iter().map(input).collect::<Result<_>>()?;
        let output = (graph.find_node("sentence_embedding"))
            .or_else(|| graph.output_ids().first().copied())
            .ok_or_else(|| unsupported("it has no output"))?;
        let pooling = json::read(&folder.join(POOLING))?;
        let path = folder.join(DIMENSIONS);
        let most_dimensions = if path.exists() { json::read(&path)? } else { usize::MAX };
        let tokenizer = Tokenizer::load(folder)?;
        Ok(Self { tokenizer, graph, inputs, output, pooling, most_dimensions })
    }

    /// The unit vector of `text`, computed on `threads`.
    pub(crate) fn embed(&self, text: &str, threads: &Arc<ThreadPool>) -> Result<Vec<f32>> {
        let tokens = self.tokenizer.model_input(text);
        let inputs = self.inputs.iter().map(|(id, input)| {
            let values = match input {
                Input::Tokens => tokens.iter().map(|token| token.cast_signed()).collect(),
                Input::Constant(value) => vec![*value; tokens.len()],
            };
            (*id, NdTensor::from_data([1, tokens.len()], values).into())
        });
        let options = RunOptions::default().with_thread_pool(Some(Arc::clone(threads)));
        let outputs = self.graph.run(inputs.collect(), &[self.output], Some(options));
        let output = outputs.map_err(unsupported)?.swap_remove(0);
        let output = Tensor::<f32>::try_from(output).map_err(unsupported)?;

        // The output is one vector for each token, or else one that is pooled already.
        let (&[1, _, dimensions @ (1..)] | &[1, dimensions @ (1..)]) = output.shape() else {
            return Err(unsupported(format!("its output has the shape {:?}", output.shape())));
        };
        let values = output.into_data();
        let rows = match self.pooling {
            Pooling::Mean => usize::MAX,
            Pooling::FirstToken => 1,
        };
        let rows = values.chunks_exact(dimensions).take(rows);
        direction_of_sum(rows, dimensions.min(self.most_dimensions))
            .ok_or_else(|| unsupported("its output is zero or not a number"))
    }
}

/// Maps the weights rather than reading them: most are rows for tokens that never occur.
#[allow(unsafe_code)]
fn load_graph(path: &Path) -> Result<rten::Model> {
    // SAFETY: converted files are our own copies, which may be removed but are never rewritten.
    let graph = unsafe { ModelOptions::with_all_ops().prepack_weights(true).load_mmap(path) };
    graph.map_err(|error| match error.kind() {
        LoadErrorKind::IoError => Error::io(path)(io::Error::other(error.to_string())),
        LoadErrorKind::ParseError | LoadErrorKind::GraphError => Error::damaged(path)(error),
        _ => unsupported(error),
    })
}

fn direction_of_sum<'a>(rows: impl Iterator<Item = &'a [f32]>, width: usize) -> Option<Vec<f32>> {
    let mut sum = vec![0.0; width];
    for row in rows {
        sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
    }
    let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt();
    length.is_normal().then(|| sum.iter().map(|value| value / length).collect())
}

fn unsupported(reason: impl Display) -> Error {
    Error::Unsupported(reason.to_string())
}
