use std::path::PathBuf;

use kurbo::Vec2;
use serde::{Deserialize, Serialize};

use crate::blobs::{self, PARALLEL};
use crate::detector::Detector;
use crate::recognizer::{Height, Reading, Recognizer};
use crate::strip::Strip;
use crate::{Picture, Result};

/// So many lines, cut to this aspect, show which way up a page is and how closely to read it.
const SAMPLES: usize = 3;
const SAMPLE_ASPECT: f64 = 8.0;
/// A reading that has no letter less likely than this is not worth repeating at the full height.
const SURE: f32 = 0.85;
/// A reading with less confidence is of a drawing, or of a script that the model doesn't know.
const DOUBTFUL: f32 = 0.65;
/// How much better a page must read upside down to be taken for it.
const UPRIGHT_BIAS: f32 = 0.02;

/// The files of a PP-OCR model.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Model {
    /// The network that finds lines, as ONNX.
    pub detector: PathBuf,
    /// The network that reads them, as ONNX.
    pub recognizer: PathBuf,
    /// The recognizer's settings, as YAML. They are needed if it doesn't list its characters itself.
    pub settings: Option<PathBuf>,
}

/// A loaded [`Model`].
pub struct Engine {
    detector: Detector,
    recognizer: Recognizer,
}

/// A line of text, or a cell's part of one. Its place is in pixels, on the page turned upright.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    /// What it says.
    pub text: String,
    /// Where it starts.
    pub left: f64,
    /// Where it ends.
    pub right: f64,
    /// How far down its middle is.
    pub middle: f64,
    /// From the top of its letters to their bottom.
    pub height: f64,
    /// Whether it runs across the page's other lines, as a note in the margin does.
    pub is_askew: bool,
}

impl Engine {
    /// Loads the model's networks.
    pub fn load(model: &Model) -> Result<Self> {
        let recognizer = Recognizer::load(&model.recognizer, model.settings.as_deref())?;
        Ok(Self { detector: Detector::load(&model.detector)?, recognizer })
    }

    /// The lines in a picture, which may be tilted or turned, in no order.
    pub fn read(&self, picture: &Picture) -> Result<Vec<Line>> {
        let cores = self.detector.find(picture)?;
        let direction = blobs::main_direction(&cores);
        let is_askew = |core: &Strip| core.along.dot(direction) < PARALLEL;
        let (askew, level): (Vec<_>, Vec<_>) = cores.into_iter().partition(is_askew);

        let mut lines = self.read_parallel(picture, &level, direction)?;
        for core in askew {
            let read = self.read_parallel(picture, &[core], core.along)?;
            lines.extend(read.into_iter().map(|line| Line { is_askew: true, ..line }));
        }
        Ok(lines)
    }

    /// Reads lines that all run in `direction`, or all against it.
    fn read_parallel(
        &self,
        picture: &Picture,
        cores: &[Strip],
        direction: Vec2,
    ) -> Result<Vec<Line>> {
        let strips: Vec<_> = cores.iter().map(|core| core.grown(picture)).collect();
        let (is_upside_down, height) = self.sample(picture, &strips)?;
        let right = if is_upside_down { -direction } else { direction };

        let mut lines = Vec::new();
        for (core, strip) in cores.iter().zip(strips) {
            let upright = if is_upside_down { strip.upside_down() } else { strip };
            let Reading { text, confidence, .. } = self.read_line(picture, upright, height)?;
            if confidence >= DOUBTFUL {
                let centre = core.centre.to_vec2();
                let reach = core.length / 2.0;
                lines.push(Line {
                    text,
                    left: centre.dot(right) - reach,
                    right: centre.dot(right) + reach,
                    middle: centre.dot(right.turn_90()),
                    height: strip.height,
                    is_askew: false,
                });
            }
        }
        Ok(lines)
    }

    /// Whether the lines are upside down, and the height to read them at.
    fn sample(&self, picture: &Picture, strips: &[Strip]) -> Result<(bool, Height)> {
        let mut samples = strips.to_vec();
        samples.sort_by(|a, b| b.aspect().total_cmp(&a.aspect()));
        samples.truncate(SAMPLES);
        let read = |turn: fn(Strip) -> Strip, height| -> Result<Vec<Reading>> {
            let read = |&it: &Strip| {
                self.recognizer.read(picture, turn(it).shortened(SAMPLE_ASPECT), height)
            };
            samples.iter().map(read).collect()
        };
        let confidence = |readings: &[Reading]| {
            readings.iter().map(|it| it.confidence).sum::<f32>() / readings.len().max(1) as f32
        };
        let judge = |height| -> Result<(bool, Vec<Reading>)> {
            let (upright, turned) = (read(|it| it, height)?, read(Strip::upside_down, height)?);
            let is_upside_down = confidence(&turned) > confidence(&upright) + UPRIGHT_BIAS;
            Ok((is_upside_down, if is_upside_down { turned } else { upright }))
        };
        let (is_upside_down, readings) = judge(Height::Low)?;
        if readings.iter().any(will_do) {
            return Ok((is_upside_down, Height::Low));
        }
        Ok((judge(Height::Full)?.0, Height::Full))
    }

    fn read_line(&self, picture: &Picture, line: Strip, height: Height) -> Result<Reading> {
        let reading = self.recognizer.read(picture, line, height)?;
        if height == Height::Full || will_do(&reading) {
            return Ok(reading);
        }
        self.recognizer.read(picture, line, Height::Full)
    }
}

/// Whether a reading at the low height can stand. Hangul and Chinese have too many strokes for it.
fn will_do(reading: &Reading) -> bool {
    let is_dense = |c: char| c >= '\u{1100}' && c.is_alphabetic();
    reading.confidence.min(reading.weakest) >= SURE && !reading.text.contains(is_dense)
}
