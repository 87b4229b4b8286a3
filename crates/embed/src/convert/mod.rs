//! Turns a published model into the files that an [`Encoder`] loads.

mod architecture;
mod bert;
mod graph;
mod modernbert;
mod weights;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jipsa_downloads::Origin;
use rten::ThreadPool;
use serde_json::Value;

use self::architecture::Architecture;
use crate::encoder::{self, Encoder, Pooling};
use crate::{Error, Progress, Result, json, onnx, tokenizer};

pub(crate) const TOKENIZER: &str = "tokenizer.json";
const CONFIG: &str = "config.json";
const SENTENCE_CONFIG: &str = "sentence_bert_config.json";
const POOLING_CONFIG: &str = "1_Pooling/config.json";
const MODULES: &str = "modules.json";
const SAFETENSORS: &str = "model.safetensors";
/// ONNX graphs in order of preference, each with the file that may hold its weights.
const ONNX: [[&str; 2]; 4] = [
    ["onnx/model_quantized.onnx", "onnx/model_quantized.onnx_data"],
    ["model_quantized.onnx", "model_quantized.onnx_data"],
    ["onnx/model.onnx", "onnx/model.onnx_data"],
    ["model.onnx", "model.onnx_data"],
];

/// Fills `folder` with the converted model, and gives the length of its vectors.
pub(crate) fn convert(
    origin: &Origin<'_>,
    folder: &Path,
    progress: &mut dyn FnMut(Progress),
) -> Result<usize> {
    Conversion { origin, folder, progress }.run()
}

/// Every file that conversion may read.
pub(crate) fn inputs() -> impl Iterator<Item = &'static str> {
    [TOKENIZER, CONFIG, SENTENCE_CONFIG, POOLING_CONFIG, MODULES, SAFETENSORS]
        .into_iter()
        .chain(ONNX.into_iter().flatten())
}

struct Conversion<'a> {
    origin: &'a Origin<'a>,
    folder: &'a Path,
    progress: &'a mut dyn FnMut(Progress),
}

impl Conversion<'_> {
    /// The small files come first, so that a model they rule out is refused before its weights
    /// are downloaded.
    fn run(&mut self) -> Result<usize> {
        let config = self.settings(CONFIG)?;
        refuse_extra_layers(&self.settings(MODULES)?)?;
        let pooling = pooling(&self.settings(POOLING_CONFIG)?)?;
        json::write(&self.folder.join(encoder::POOLING), &pooling)?;
        if let Some(dimensions) = shortened(&config) {
            json::write(&self.folder.join(encoder::DIMENSIONS), &dimensions)?;
        }

        let length = self.settings(SENTENCE_CONFIG)?["max_seq_length"].as_u64();
        let path = self.file(TOKENIZER)?.ok_or_else(|| self.origin.lacks(TOKENIZER))?;
        tokenizer::import(&path, length.and_then(|length| length.try_into().ok()), self.folder)?;

        let weights = self.write_network(&config)?;
        self.try_out().map_err(|error| match error {
            Error::Damaged { reason, .. } => Error::Damaged { path: weights, reason },
            other => other,
        })
    }

    /// Gives the file that the weights came from. Our own conversion goes before a published
    /// graph, whose quantization may be coarse or overflow on older processors.
    fn write_network(&mut self, config: &Value) -> Result<PathBuf> {
        let architecture = Architecture::of(config);
        if let Ok(architecture) = &architecture
            && let Some(weights) = self.file(SAFETENSORS)?
        {
            (self.progress)(Progress::Converting);
            architecture.write(&weights, self.folder)?;
            return Ok(weights);
        }
        for [graph, data] in ONNX {
            let Some(graph) = self.file(graph)? else { continue };
            let data = self.file(data)?;
            (self.progress)(Progress::Converting);
            copy(&graph, &self.folder.join(onnx::GRAPH))?;
            if let Some(data) = data {
                copy(&data, &self.folder.join(data.file_name().unwrap_or_default()))?;
            }
            return Ok(graph);
        }
        Err(match architecture {
            Err(unsupported) if !config.is_null() => unsupported,
            _ => self.origin.lacks("ONNX weights, or config.json with model.safetensors").into(),
        })
    }

    /// Runs the model, so that one that cannot work is never published.
    fn try_out(&self) -> Result<usize> {
        let encoder = Encoder::load(self.folder)?;
        // Only a graph can have fewer positions than its window.
        let is_graph = self.folder.join(onnx::GRAPH).exists();
        let text = "a ".repeat(if is_graph { tokenizer::MAX_LENGTH } else { 1 });
        let threads = Arc::new(ThreadPool::with_num_threads(1));
        Ok(encoder.embed(&[&encoder.tokens(&text)], &threads)?.concat().len())
    }

    /// An optional JSON file, which is null if absent.
    fn settings(&mut self, name: &'static str) -> Result<Value> {
        self.file(name)?.map_or(Ok(Value::Null), |path| json::read(&path))
    }

    fn file(&mut self, name: &'static str) -> Result<Option<PathBuf>> {
        Ok(self.origin.file(name, self.progress)?)
    }
}

fn pooling(config: &Value) -> Result<Pooling> {
    let modes = (config.as_object().into_iter().flatten())
        .filter(|(_, enabled)| **enabled == true)
        .filter_map(|(key, _)| key.strip_prefix("pooling_mode_"));
    match modes.collect::<Vec<_>>()[..] {
        [] | ["mean_tokens"] => Ok(Pooling::Mean),
        ["cls_token"] => Ok(Pooling::FirstToken),
        ref modes => Err(Error::Unsupported(format!("it pools by {}", modes.join(" and ")))),
    }
}

/// How many numbers are kept of the vectors of a model that was trained to have them cut short.
///
/// No file states that, and a folder has no name to go by, so the model is known by its measures.
fn shortened(config: &Value) -> Option<usize> {
    let granite_311m = [("vocab_size", 262_152), ("hidden_size", 768), ("num_hidden_layers", 22)];
    granite_311m.into_iter().all(|(key, value)| config[key] == value).then_some(384)
}

/// Leaving out a layer after the pooling would give plausible but wrong vectors.
fn refuse_extra_layers(modules: &Value) -> Result<()> {
    let extra = (modules.as_array().into_iter().flatten())
        .filter_map(|module| module["type"].as_str()?.rsplit('.').next())
        .find(|kind| !matches!(*kind, "Transformer" | "Pooling" | "Normalize"));
    extra.map_or(Ok(()), |kind| Err(Error::Unsupported(format!("it has a {kind} layer"))))
}

/// A copy and not a link, as the original may change while it is mapped; and not `fs::copy`,
/// which would pass on a read-only flag.
fn copy(from: &Path, to: &Path) -> Result<()> {
    let mut original = File::open(from).map_err(Error::io(from))?;
    File::create(to)
        .and_then(|mut copy| io::copy(&mut original, &mut copy))
        .map_err(Error::io(to))?;
    Ok(())
}
