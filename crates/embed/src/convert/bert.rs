//! The BERT encoder as an int8 graph.

use std::num::NonZero;

use serde::Deserialize;

use super::graph::{Attribute, Value};
use super::network::{Activations, Network};
use crate::Result;

/// The first with `Gelu`.
const OPERATOR_SET: i64 = 20;

pub(super) fn write(config: &Config, network: Network<'_>) -> Result<()> {
    let mut bert = Bert { config, network };
    let mut states = bert.embeddings()?;
    for layer in 0..config.num_hidden_layers {
        states = bert.layer(&format!("encoder.layer.{layer}"), &states)?;
    }
    bert.network.graph.finish(states, OPERATOR_SET)
}

#[derive(Deserialize)]
pub(super) struct Config {
    hidden_size: u16,
    num_attention_heads: NonZero<u16>,
    num_hidden_layers: u16,
    layer_norm_eps: f32,
}

struct Bert<'a> {
    config: &'a Config,
    network: Network<'a>,
}

impl Bert<'_> {
    fn embeddings(&mut self) -> Result<Value> {
        let tokens = self.network.graph.token_input("input_ids");
        let words = self.network.look_up("embeddings.word_embeddings.weight", &tokens)?;
        let positions = self.positions(&tokens)?;
        self.add_and_normalize("embeddings", &words, &positions)
    }

    /// Every token is in the first segment, so that segment's vector is added in beforehand.
    fn positions(&mut self, tokens: &Value) -> Result<Value> {
        let (mut table, columns) =
            self.network.weights.floats("embeddings.position_embeddings.weight")?;
        let (segments, _) =
            self.network.weights.floats("embeddings.token_type_embeddings.weight")?;
        for row in table.chunks_exact_mut(columns) {
            row.iter_mut().zip(&segments).for_each(|(value, segment)| *value += segment);
        }
        let table = self.network.graph.floats(&[table.len() / columns, columns], &table)?;
        let length = self.network.length(tokens);
        Ok(self.network.first(&length, &table, 0))
    }

    fn layer(&mut self, name: &str, states: &Value) -> Result<Value> {
        let context = self.attention(&format!("{name}.attention.self"), states)?;
        let states = self.output(&format!("{name}.attention.output"), &context, states)?;
        let input = self.network.quantize(&states);
        let widened = self.linear(&format!("{name}.intermediate.dense"), &input)?;
        let activated = self.network.graph.op("Gelu", &[&widened]);
        self.output(&format!("{name}.output"), &activated, &states)
    }

    fn attention(&mut self, name: &str, states: &Value) -> Result<Value> {
        let (width, heads) = (self.config.hidden_size, self.config.num_attention_heads.get());
        let head_width = width / heads;
        let by_head = self.network.graph.indices(&[1, -1, heads.into(), head_width.into()]);
        let input = self.network.quantize(states);
        let mut project = |role, order: [i64; 4]| -> Result<Value> {
            let projected = self.linear(&format!("{name}.{role}"), &input)?;
            let split = self.network.graph.op("Reshape", &[&projected, &by_head]);
            Ok(self.transpose(&split, order))
        };
        let queries = project("query", [0, 2, 1, 3])?;
        let keys = project("key", [0, 2, 3, 1])?;
        let values = project("value", [0, 2, 1, 3])?;

        let scores = self.network.graph.op("MatMul", &[&queries, &keys]);
        let temperature = self.network.graph.floats(&[], &[f32::from(head_width).sqrt()])?;
        let scores = self.network.graph.op("Div", &[&scores, &temperature]);
        let context = self.blend(&values, &scores);
        let context = self.transpose(&context, [0, 2, 1, 3]);
        let joined = self.network.graph.indices(&[1, -1, width.into()]);
        Ok(self.network.graph.op("Reshape", &[&context, &joined]))
    }

    /// The product of the scores' softmax and the values. It is spelled out because rten's
    /// `Softmax` makes a function call for every few scores, which slows the model by a tenth.
    fn blend(&mut self, values: &Value, scores: &Value) -> Value {
        let last = self.network.graph.indices(&[-1]);
        let highest = self.network.graph.op("ReduceMax", &[scores, &last]);
        let lowered = self.network.graph.op("Sub", &[scores, &highest]);
        let weights = self.network.graph.op("Exp", &[&lowered]);
        let totals = self.network.graph.op("ReduceSum", &[&weights, &last]);
        let sums = self.network.graph.op("MatMul", &[&weights, values]);
        self.network.graph.op("Div", &[&sums, &totals])
    }

    /// What ends both halves of a layer.
    fn output(&mut self, name: &str, states: &Value, residual: &Value) -> Result<Value> {
        let input = self.network.quantize(states);
        let projected = self.linear(&format!("{name}.dense"), &input)?;
        self.add_and_normalize(name, &projected, residual)
    }

    fn linear(&mut self, name: &str, input: &Activations) -> Result<Value> {
        let matrix = format!("{name}.weight");
        let [outputs, _] = self.network.weights.shape(&matrix)?;
        let product = self.network.project(&matrix, 0..outputs, input)?;
        let bias = self.network.vector(&format!("{name}.bias"))?;
        Ok(self.network.graph.op("Add", &[&product, &bias]))
    }

    fn add_and_normalize(&mut self, name: &str, a: &Value, b: &Value) -> Result<Value> {
        let gain = self.network.vector(&format!("{name}.LayerNorm.weight"))?;
        let bias = self.network.vector(&format!("{name}.LayerNorm.bias"))?;
        let sum = self.network.graph.op("Add", &[a, b]);
        let epsilon = ("epsilon", Attribute::Float(self.config.layer_norm_eps));
        Ok(self.network.graph.op_with("LayerNormalization", &[&sum, &gain, &bias], epsilon))
    }

    fn transpose(&mut self, value: &Value, order: [i64; 4]) -> Value {
        self.network.graph.op_with("Transpose", &[value], ("perm", Attribute::Ints(&order)))
    }
}
