//! Tests on real models, which the first run downloads, and on a real worker process.

#![allow(clippy::expect_used, clippy::unwrap_used)]

mod download;
mod embedding;
mod fake_hub;
mod folder;
mod settings;
mod tiny;
mod tokenizer;
mod worker;

use jipsa_embed::{Cache, Embedder, Model, Source, prepare};

const WORKER: &str = env!("CARGO_BIN_EXE_jipsa-embed-worker");

/// A BERT with a Unigram tokenizer, which was the default once.
fn minilm() -> Source {
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2".parse().unwrap()
}

/// This one comes as ONNX and has a WordPiece tokenizer.
fn english() -> Source {
    "Xenova/all-MiniLM-L6-v2".parse().unwrap()
}

fn granite() -> Source {
    "ibm-granite/granite-embedding-311m-multilingual-r2".parse().unwrap()
}

fn real_model(source: &Source) -> Model {
    prepare(source, &Cache::from_vars(|name| std::env::var_os(name)), |_| {}).unwrap()
}

fn embedder(model: &Model) -> Embedder {
    Embedder::new(WORKER.into(), Vec::new(), model.clone())
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
