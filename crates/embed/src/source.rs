//! The models that a setting can name without saying where they are.

use crate::{Result, Source};

const DEFAULT: &str = "ibm-granite/granite-embedding-311m-multilingual-r2";
const FORMER: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
const SMALL: &str = "ibm-granite/granite-embedding-97m-multilingual-r2";

/// The model that is used unless another is set.
pub fn default_source() -> Source {
    Source::Repository(DEFAULT.to_owned())
}

/// The model for a slow computer.
pub fn small_source() -> Source {
    Source::Repository(SMALL.to_owned())
}

/// The model whose vectors a home may have from before `source` took its place.
pub fn former_source(source: &Source) -> Option<Source> {
    let is_successor = [default_source(), small_source()].contains(source);
    is_successor.then(|| Source::Repository(FORMER.to_owned()))
}

/// The model that a setting names: `small`, a repository, or a folder that is laid out like one,
/// with `tokenizer.json` and either ONNX weights or `config.json` and `model.safetensors`.
pub fn parse_source(setting: &str) -> Result<Source> {
    if setting.trim() == "small" { Ok(small_source()) } else { Ok(setting.parse()?) }
}
