//! The BERT encoder as an int8 graph over one unpadded text.

use std::num::NonZero;
use std::path::Path;

use rten_onnx::onnx::DataType;
use serde::Deserialize;

use super::graph::{Attribute, Graph, Value};
use super::weights::{Quantized, Weights};
use crate::Result;

/// Seven bits: without VNNI, x86 adds pairs of products in 16 bits, which eight could overflow.
const WEIGHT_LIMIT: i8 = 63;

/// Writes the graph for the safetensors file at `weights` into `folder`.
pub(super) fn write(config: &Config, weights: &Path, folder: &Path) -> Result<()> {
    let mut bert = Bert { config, weights: Weights::open(weights)?, graph: Graph::create(folder)? };
    let mut states = bert.embeddings()?;
    for layer in 0..config.num_hidden_layers {
        states = bert.layer(&format!("encoder.layer.{layer}"), &states)?;
    }
    bert.graph.finish(states)
}

/// What matters of `config.json`.
#[derive(Deserialize)]
pub(super) struct Config {
    hidden_size: u16,
    num_attention_heads: NonZero<u16>,
    num_hidden_layers: u16,
    layer_norm_eps: f32,
}

struct Bert<'a> {
    config: &'a Config,
    weights: Weights<'a>,
    graph: Graph,
}

/// Activations in eight bits, their scale and their zero point.
type Activations = [Value; 3];

impl Bert<'_> {
    fn embeddings(&mut self) -> Result<Value> {
        let tokens = self.graph.token_input("input_ids");
        let words = self.words(&tokens)?;
        let positions = self.positions(&tokens)?;
        self.add_and_normalize("embeddings", &words, &positions)
    }

    /// Only the rows that a text uses are turned back into floats.
    fn words(&mut self, tokens: &Value) -> Result<Value> {
        let Quantized { values, scales, columns } =
            self.weights.quantized("embeddings.word_embeddings.weight", i8::MAX)?;
        let table = self.graph.integers(&[scales.len(), columns], values)?;
        let scales = self.graph.floats(&[scales.len(), 1], &scales)?;
        let rows = self.graph.op("Gather", &[&table, tokens]);
        let scales = self.graph.op("Gather", &[&scales, tokens]);
        Ok(self.rescale(&rows, &scales))
    }

    /// Every token is in the first segment, so that segment's vector is added in beforehand.
    fn positions(&mut self, tokens: &Value) -> Result<Value> {
        let (mut table, columns) = self.weights.floats("embeddings.position_embeddings.weight")?;
        let (segments, _) = self.weights.floats("embeddings.token_type_embeddings.weight")?;
        for row in table.chunks_exact_mut(columns) {
            row.iter_mut().zip(&segments).for_each(|(value, segment)| *value += segment);
        }
        let table = self.graph.floats(&[table.len() / columns, columns], &table)?;
        let length = self.graph.op_with("Shape", &[tokens], ("start", Attribute::Int(1)));
        let zero = self.graph.indices(&[0]);
        Ok(self.graph.op("Slice", &[&table, &zero, &length, &zero]))
    }

    fn layer(&mut self, name: &str, states: &Value) -> Result<Value> {
        let context = self.attention(&format!("{name}.attention.self"), states)?;
        let states = self.output(&format!("{name}.attention.output"), &context, states)?;
        let input = self.quantize(&states);
        let widened = self.linear(&format!("{name}.intermediate.dense"), &input)?;
        let activated = self.graph.op("Gelu", &[&widened]);
        self.output(&format!("{name}.output"), &activated, &states)
    }

    fn attention(&mut self, name: &str, states: &Value) -> Result<Value> {
        let (width, heads) = (self.config.hidden_size, self.config.num_attention_heads.get());
        let head_width = width / heads;
        let by_head = self.graph.indices(&[1, -1, heads.into(), head_width.into()]);
        let input = self.quantize(states);
        let mut project = |role, order: [i64; 4]| -> Result<Value> {
            let projected = self.linear(&format!("{name}.{role}"), &input)?;
            let split = self.graph.op("Reshape", &[&projected, &by_head]);
            Ok(self.transpose(&split, order))
        };
        let queries = project("query", [0, 2, 1, 3])?;
        let keys = project("key", [0, 2, 3, 1])?;
        let values = project("value", [0, 2, 1, 3])?;

        let scores = self.graph.op("MatMul", &[&queries, &keys]);
        let temperature = self.graph.floats(&[], &[f32::from(head_width).sqrt()])?;
        let scores = self.graph.op("Div", &[&scores, &temperature]);
        let context = self.blend(&values, &scores);
        let context = self.transpose(&context, [0, 2, 1, 3]);
        let joined = self.graph.indices(&[1, -1, width.into()]);
        Ok(self.graph.op("Reshape", &[&context, &joined]))
    }

    /// The product of the scores' softmax and the values. It is spelled out because rten's
    /// `Softmax` makes a function call for every few scores, which slows the model by a tenth.
    fn blend(&mut self, values: &Value, scores: &Value) -> Value {
        let last = self.graph.indices(&[-1]);
        let highest = self.graph.op("ReduceMax", &[scores, &last]);
        let lowered = self.graph.op("Sub", &[scores, &highest]);
        let weights = self.graph.op("Exp", &[&lowered]);
        let totals = self.graph.op("ReduceSum", &[&weights, &last]);
        let sums = self.graph.op("MatMul", &[&weights, values]);
        self.graph.op("Div", &[&sums, &totals])
    }

    /// What ends both halves of a layer.
    fn output(&mut self, name: &str, states: &Value, residual: &Value) -> Result<Value> {
        let input = self.quantize(states);
        let projected = self.linear(&format!("{name}.dense"), &input)?;
        self.add_and_normalize(name, &projected, residual)
    }

    /// Laid out as onnxruntime's quantizer does it, which is the pattern that rten fuses.
    fn linear(&mut self, name: &str, [input, scale, zero]: &Activations) -> Result<Value> {
        let Quantized { values, scales, columns: inputs } =
            self.weights.quantized(&format!("{name}.weight"), WEIGHT_LIMIT)?;
        let outputs = scales.len();
        let transposed = (0..inputs).flat_map(|at| values.iter().skip(at).step_by(inputs).copied());
        let weights = self.graph.integers(&[inputs, outputs], transposed)?;
        let zeros = self.graph.integers(&[outputs], vec![0; outputs])?;
        let scales = self.graph.floats(&[outputs], &scales)?;
        let bias = self.vector(&format!("{name}.bias"))?;

        let product = self.graph.op("MatMulInteger", &[input, &weights, zero, &zeros]);
        let scales = self.graph.op("Mul", &[scale, &scales]);
        let product = self.rescale(&product, &scales);
        Ok(self.graph.op("Add", &[&product, &bias]))
    }

    fn add_and_normalize(&mut self, name: &str, a: &Value, b: &Value) -> Result<Value> {
        let gain = self.vector(&format!("{name}.LayerNorm.weight"))?;
        let bias = self.vector(&format!("{name}.LayerNorm.bias"))?;
        let sum = self.graph.op("Add", &[a, b]);
        let epsilon = ("epsilon", Attribute::Float(self.config.layer_norm_eps));
        Ok(self.graph.op_with("LayerNormalization", &[&sum, &gain, &bias], epsilon))
    }

    fn quantize(&mut self, states: &Value) -> Activations {
        self.graph.node("DynamicQuantizeLinear", &[states], &[])
    }

    fn rescale(&mut self, integers: &Value, scales: &Value) -> Value {
        let to_float = ("to", Attribute::Int(DataType::FLOAT.0.into()));
        let floats = self.graph.op_with("Cast", &[integers], to_float);
        self.graph.op("Mul", &[&floats, scales])
    }

    fn transpose(&mut self, value: &Value, order: [i64; 4]) -> Value {
        self.graph.op_with("Transpose", &[value], ("perm", Attribute::Ints(&order)))
    }

    fn vector(&mut self, name: &str) -> Result<Value> {
        let (values, _) = self.weights.floats(name)?;
        self.graph.floats(&[values.len()], &values)
    }
}
