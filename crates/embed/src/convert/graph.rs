use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use rten_onnx::onnx::{
    AttributeProto, AttributeType, DataLocation, DataType, Dimension, GraphProto, ModelProto,
    NodeProto, OperatorSetIdProto, StringStringEntryProto, TensorProto, TensorShapeProto,
    TypeProto, TypeProtoTensor, ValueInfoProto,
};

use crate::onnx::GRAPH;
use crate::{Error, Result};

const DATA: &str = "graph.onnx_data";
/// Mapped weights can be used in place only if they are aligned.
const ALIGNMENT: usize = 64;
const IR_VERSION: i64 = 9;
/// The first with `Gelu`.
const OPERATOR_SET: i64 = 20;

/// An ONNX graph being written, with its weights in a file beside it that can be mapped.
pub(super) struct Graph {
    proto: GraphProto,
    folder: PathBuf,
    data: BufWriter<File>,
    data_size: usize,
}

/// The name of a tensor in the graph.
#[derive(Clone)]
pub(super) struct Value(String);

/// A setting of an operator.
pub(super) enum Attribute<'a> {
    Float(f32),
    Int(i64),
    Ints(&'a [i64]),
}

impl Graph {
    pub(super) fn create(folder: &Path) -> Result<Self> {
        let path = folder.join(DATA);
        let data = BufWriter::new(File::create(&path).map_err(Error::io(&path))?);
        Ok(Self { proto: GraphProto::default(), folder: folder.to_owned(), data, data_size: 0 })
    }

    /// Declares the input: one row of any number of tokens.
    pub(super) fn token_input(&mut self, name: &str) -> Value {
        let dim = vec![
            Dimension { dim_value: Some(1), dim_param: None },
            Dimension { dim_value: None, dim_param: Some("tokens".to_owned()) },
        ];
        let tensor = TypeProtoTensor {
            elem_type: Some(DataType::INT64),
            shape: Some(TensorShapeProto { dim }),
        };
        let r#type = Some(TypeProto { tensor_type: Some(tensor), sequence: None });
        self.proto.input.push(ValueInfoProto { name: Some(name.to_owned()), r#type });
        Value(name.to_owned())
    }

    pub(super) fn op(&mut self, kind: &str, inputs: &[&Value]) -> Value {
        let [output] = self.node(kind, inputs, &[]);
        output
    }

    pub(super) fn op_with(
        &mut self,
        kind: &str,
        inputs: &[&Value],
        attribute: (&str, Attribute<'_>),
    ) -> Value {
        let [output] = self.node(kind, inputs, &[attribute]);
        output
    }

    /// Adds an operator with `N` outputs.
    pub(super) fn node<const N: usize>(
        &mut self,
        kind: &str,
        inputs: &[&Value],
        attributes: &[(&str, Attribute<'_>)],
    ) -> [Value; N] {
        let name = format!("{kind}{}", self.proto.node.len());
        let outputs = std::array::from_fn(|index| Value(format!("{name}.{index}")));
        self.proto.node.push(NodeProto {
            domain: None,
            name: Some(name),
            op_type: Some(kind.to_owned()),
            input: inputs.iter().map(|value| value.0.clone()).collect(),
            output: outputs.iter().map(|value| value.0.clone()).collect(),
            attribute: attributes.iter().map(|(name, value)| value.named(name)).collect(),
        });
        outputs
    }

    pub(super) fn indices(&mut self, values: &[i64]) -> Value {
        let tensor = TensorProto { int64_data: values.to_vec(), ..TensorProto::default() };
        self.constant(DataType::INT64, &[values.len()], tensor)
    }

    pub(super) fn floats(&mut self, shape: &[usize], values: &[f32]) -> Result<Value> {
        self.weights(DataType::FLOAT, shape, values.iter().map(|value| value.to_le_bytes()))
    }

    pub(super) fn integers(
        &mut self,
        shape: &[usize],
        values: impl IntoIterator<Item = i8>,
    ) -> Result<Value> {
        self.weights(DataType::INT8, shape, values.into_iter().map(i8::to_le_bytes))
    }

    pub(super) fn finish(mut self, output: Value) -> Result<()> {
        self.data.flush().map_err(Error::io(&self.folder.join(DATA)))?;
        self.proto.output.push(ValueInfoProto { name: Some(output.0), r#type: None });
        let model = ModelProto {
            ir_version: Some(IR_VERSION),
            opset_import: vec![OperatorSetIdProto { domain: None, version: Some(OPERATOR_SET) }],
            graph: Some(self.proto),
            ..ModelProto::default()
        };
        let path = self.folder.join(GRAPH);
        fs::write(&path, model.write_buf().map_err(Error::damaged(&path))?)
            .map_err(Error::io(&path))
    }

    fn weights<const SIZE: usize>(
        &mut self,
        data_type: DataType,
        shape: &[usize],
        mut elements: impl Iterator<Item = [u8; SIZE]>,
    ) -> Result<Value> {
        let (offset, length) = (self.data_size, shape.iter().product::<usize>() * SIZE);
        let padding = length.next_multiple_of(ALIGNMENT) - length;
        elements
            .try_for_each(|element| self.data.write_all(&element))
            .and_then(|()| self.data.write_all(&[0; ALIGNMENT][..padding]))
            .map_err(Error::io(&self.folder.join(DATA)))?;
        self.data_size += length + padding;

        let entry = |key: &str, value: &dyn ToString| StringStringEntryProto {
            key: Some(key.to_owned()),
            value: Some(value.to_string()),
        };
        let tensor = TensorProto {
            data_location: Some(DataLocation::EXTERNAL),
            external_data: vec![
                entry("location", &DATA),
                entry("offset", &offset),
                entry("length", &length),
            ],
            ..TensorProto::default()
        };
        Ok(self.constant(data_type, shape, tensor))
    }

    fn constant(&mut self, data_type: DataType, shape: &[usize], content: TensorProto) -> Value {
        let name = format!("constant{}", self.proto.initializer.len());
        self.proto.initializer.push(TensorProto {
            name: Some(name.clone()),
            data_type: Some(data_type),
            dims: shape.iter().map(|&size| size as i64).collect(),
            ..content
        });
        Value(name)
    }
}

impl Attribute<'_> {
    fn named(&self, name: &str) -> AttributeProto {
        let named = |kind| AttributeProto {
            name: Some(name.to_owned()),
            r#type: Some(kind),
            ..AttributeProto::default()
        };
        match *self {
            Self::Float(value) => AttributeProto { f: Some(value), ..named(AttributeType::FLOAT) },
            Self::Int(value) => AttributeProto { i: Some(value), ..named(AttributeType::INT) },
            Self::Ints(ints) => {
                AttributeProto { ints: ints.to_vec(), ..named(AttributeType::INTS) }
            }
        }
    }
}
