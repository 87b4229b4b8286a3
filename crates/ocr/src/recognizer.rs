//! Reading one line.

use std::path::Path;

use rten_onnx::onnx::{AttributeProto, AttributeType, Dimension, GraphProto, NodeProto};
use rten_tensor::prelude::*;

use crate::alphabet::Alphabet;
use crate::network::{Network, Normalization};
use crate::strip::Strip;
use crate::{Error, Picture, Result};

const NORMALIZATION: Normalization = [(0.5, 0.5); 3];
/// The network gives one character or a blank for so many columns.
const FRAME: usize = 8;
const WIDTHS: (usize, usize) = (4 * FRAME, 1500 * FRAME);

pub(crate) struct Recognizer {
    network: Network,
    alphabet: Alphabet,
}

/// The height in pixels at which a line is read. PP-OCR is trained at both.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Height {
    /// Less than half the work, and enough for clear Latin letters.
    Low = 32,
    Full = 48,
}

#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) text: String,
    /// The mean likelihood of its characters.
    pub(crate) confidence: f32,
    /// The likelihood of its least likely letter or digit.
    pub(crate) weakest: f32,
}

impl Recognizer {
    pub(crate) fn load(path: &Path, settings: Option<&Path>) -> Result<Self> {
        let mut model = Network::parse(path)?;
        let alphabet = match (Alphabet::within(&model), settings) {
            (Some(alphabet), _) => alphabet,
            (None, Some(settings)) => Alphabet::from_settings(settings)?,
            (None, None) => return Err(Error::model(path)("it has no characters, and no rec.yml")),
        };
        model.graph.iter_mut().for_each(allow_low_lines);
        Ok(Self { network: Network::new(&model, path)?, alphabet })
    }

    pub(crate) fn read(&self, picture: &Picture, line: Strip, height: Height) -> Result<Reading> {
        let rows = height as usize;
        let columns = ((line.aspect() * rows as f64) as usize).next_multiple_of(FRAME);
        let cut = picture.cut(line, columns.clamp(WIDTHS.0, WIDTHS.1), rows).in_black_on_white();
        let frames = match self.network.run::<3>(&cut, NORMALIZATION) {
            // A model of another build may take only the height that it was published for.
            Err(_) if height == Height::Low => return Ok(Reading::default()),
            frames => frames?,
        };
        let classes = frames.size(2);
        let characters = self.alphabet.for_classes(classes);
        let characters = characters
            .ok_or("its list of characters is another model's")
            .map_err(self.network.fault())?;
        Ok(decode(frames.into_data().chunks_exact(classes), characters))
    }
}

/// Takes the likeliest class of each frame. One that lasts for several frames is one character.
fn decode<'a>(frames: impl Iterator<Item = &'a [f32]>, characters: &[String]) -> Reading {
    let likeliest: Vec<_> = frames.map(likeliest).collect();
    let (mut text, mut total, mut count, mut weakest) = (String::new(), 0.0, 0_u16, 1.0_f32);
    for run in likeliest.chunk_by(|a, b| a.0 == b.0) {
        let character = &characters[run[0].0];
        text.push_str(character);
        let likelihood = run.iter().map(|it| it.1).fold(0.0, f32::max);
        if !character.trim().is_empty() {
            total += likelihood;
            count += 1;
        }
        if character.starts_with(char::is_alphanumeric) {
            weakest = weakest.min(likelihood);
        }
    }
    Reading { text: text.trim().to_owned(), confidence: total / f32::from(count.max(1)), weakest }
}

fn likeliest(frame: &[f32]) -> (usize, f32) {
    // Nothing can beat a majority, and the blank and the common letters come first.
    let classes = || frame.iter().copied().enumerate();
    let majority = classes().find(|(_, likelihood)| *likelihood > 0.5);
    majority.or_else(|| classes().max_by(|a, b| a.1.total_cmp(&b.1))).unwrap_or_default()
}

/// Lets the network take lines of either [`Height`].
///
/// In training it averages however many rows are left of a line, but it is published with a window
/// of exactly three. With a row of padding that isn't counted, that window takes two as well.
fn allow_low_lines(graph: &mut GraphProto) {
    let is_over_rows = |node: &&mut NodeProto| {
        let is_window = |it: &AttributeProto| is_named(it, "kernel_shape") && it.ints == [3, 2];
        node.op_type.as_deref() == Some("AveragePool") && node.attribute.iter().any(is_window)
    };
    let Some(pool) = graph.node.iter_mut().find(is_over_rows) else { return };
    pool.attribute.retain(|it| is_named(it, "kernel_shape") || is_named(it, "strides"));
    pool.attribute.push(AttributeProto {
        name: Some("pads".to_owned()),
        ints: vec![0, 0, 1, 0],
        r#type: Some(AttributeType::INTS),
        ..AttributeProto::default()
    });

    graph.value_info.clear();
    let input = graph.input.first_mut().and_then(|it| it.r#type.as_mut()?.tensor_type.as_mut());
    if let Some(rows) = input.and_then(|it| it.shape.as_mut()?.dim.get_mut(2)) {
        *rows = Dimension { dim_value: None, dim_param: Some("rows".to_owned()) };
    }
}

fn is_named(attribute: &AttributeProto, name: &str) -> bool {
    attribute.name.as_deref() == Some(name)
}
