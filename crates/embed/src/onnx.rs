//! Runs a model that is an ONNX graph.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::sync::Arc;

use rten::{LoadErrorKind, ModelOptions, NodeId, RunOptions, ThreadPool};
use rten_tensor::prelude::*;
use rten_tensor::{NdTensor, Tensor};

use crate::{Error, Result};

pub(crate) const GRAPH: &str = "graph.onnx";

pub(crate) struct Graph {
    graph: rten::Model,
    inputs: Vec<(NodeId, Input)>,
    output: NodeId,
}

enum Input {
    Tokens,
    /// The same value for every token, as there is one segment and no padding.
    Constant(i32),
}

impl Graph {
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
        Ok(Self { graph, inputs, output })
    }

    /// The last states of `tokens`, computed on `threads`, and the width of each.
    pub(crate) fn run(
        &self,
        tokens: &[u32],
        threads: &Arc<ThreadPool>,
    ) -> Result<(Vec<f32>, usize)> {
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
        Ok((output.into_data(), dimensions))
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

fn unsupported(reason: impl Display) -> Error {
    Error::Unsupported(reason.to_string())
}
