//! The parts that every architecture is made of.

use std::ops::Range;
use std::path::Path;

use rten_onnx::onnx::DataType;

use super::graph::{Attribute, Graph, Value};
use super::weights::{Weights, quantize};
use crate::Result;

/// Seven bits: without VNNI, x86 adds pairs of products in 16 bits, which eight could overflow.
const WEIGHT_LIMIT: i8 = 63;

/// A graph over one unpadded text, and the published weights that it is being made from.
pub(super) struct Network<'a> {
    pub(super) weights: Weights<'a>,
    pub(super) graph: Graph,
}

/// Activations in eight bits, their scale and their zero point.
pub(super) type Activations = [Value; 3];

impl<'a> Network<'a> {
    pub(super) fn create(weights: &'a Path, folder: &Path) -> Result<Self> {
        Ok(Self { weights: Weights::open(weights)?, graph: Graph::create(folder)? })
    }

    /// The rows of the table `name` for `tokens`. Only those are turned back into floats.
    pub(super) fn look_up(&mut self, name: &str, tokens: &Value) -> Result<Value> {
        let shape @ [rows, _] = self.weights.shape(name)?;
        let mut scales = Vec::new();
        // The table is most of a model, so it is never held in memory.
        let table = self.graph.streamed(DataType::INT8, &shape, |write| {
            self.weights.each_row(name, 0..rows, |row| {
                let (values, scale) = quantize(row, i8::MAX);
                scales.push(scale);
                write(&values.map(i8::cast_unsigned).collect::<Vec<_>>())
            })
        })?;
        let scales = self.graph.floats(&[rows, 1], &scales)?;
        let rows = self.graph.op("Gather", &[&table, tokens]);
        let scales = self.graph.op("Gather", &[&scales, tokens]);
        Ok(self.rescale(&rows, &scales))
    }

    /// The number of tokens, as a list of one.
    pub(super) fn length(&mut self, tokens: &Value) -> Value {
        self.graph.op_with("Shape", &[tokens], ("start", Attribute::Int(1)))
    }

    /// The start of `value` along `axis`.
    pub(super) fn first(&mut self, length: &Value, value: &Value, axis: i64) -> Value {
        let (zero, axis) = (self.graph.indices(&[0]), self.graph.indices(&[axis]));
        self.graph.op("Slice", &[value, &zero, length, &axis])
    }

    pub(super) fn quantize(&mut self, states: &Value) -> Activations {
        self.graph.node("DynamicQuantizeLinear", &[states], &[])
    }

    /// The product with the rows `outputs` of the matrix `name`.
    ///
    /// It is laid out as onnxruntime's quantizer does it, which is the pattern that rten fuses.
    pub(super) fn project(
        &mut self,
        name: &str,
        outputs: Range<usize>,
        [input, scale, zero]: &Activations,
    ) -> Result<Value> {
        let [_, inputs] = self.weights.shape(name)?;
        let (mut values, mut scales) = (Vec::new(), Vec::new());
        self.weights.each_row(name, outputs, |row| {
            let (row, scale) = quantize(row, WEIGHT_LIMIT);
            values.extend(row);
            scales.push(scale);
            Ok(())
        })?;
        let outputs = scales.len();
        let transposed = (0..inputs).flat_map(|at| values.iter().skip(at).step_by(inputs).copied());
        let weights = self.graph.integers(&[inputs, outputs], transposed)?;
        let zeros = self.graph.integers(&[outputs], vec![0; outputs])?;
        let scales = self.graph.floats(&[outputs], &scales)?;

        let product = self.graph.op("MatMulInteger", &[input, &weights, zero, &zeros]);
        let scales = self.graph.op("Mul", &[scale, &scales]);
        Ok(self.rescale(&product, &scales))
    }

    pub(super) fn vector(&mut self, name: &str) -> Result<Value> {
        let (values, _) = self.weights.floats(name)?;
        self.graph.floats(&[values.len()], &values)
    }

    fn rescale(&mut self, integers: &Value, scales: &Value) -> Value {
        let to_float = ("to", Attribute::Int(DataType::FLOAT.0.into()));
        let floats = self.graph.op_with("Cast", &[integers], to_float);
        self.graph.op("Mul", &[&floats, scales])
    }
}
