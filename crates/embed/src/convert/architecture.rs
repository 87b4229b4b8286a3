use std::path::Path;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{bert, modernbert};
use crate::{Error, Result};

/// A kind of model that can be converted from safetensors, with what matters of its `config.json`.
pub(super) enum Architecture {
    Bert(bert::Config),
    ModernBert(crate::modernbert::Config),
}

impl Architecture {
    pub(super) fn of(config: &Value) -> Result<Self> {
        if config["model_type"] == "modernbert" {
            let unbiased = ["attention_bias", "mlp_bias", "norm_bias"].map(|it| (it, false.into()));
            parse(config, unbiased).map(Self::ModernBert)
        } else {
            let required = [
                ("model_type", "bert".into()),
                ("hidden_act", "gelu".into()),
                ("position_embedding_type", "absolute".into()),
            ];
            parse(config, required).map(Self::Bert)
        }
    }

    /// Converts the safetensors file at `weights` into files in `folder`.
    pub(super) fn write(&self, weights: &Path, folder: &Path) -> Result<()> {
        match self {
            Self::Bert(config) => bert::write(config, weights, folder),
            Self::ModernBert(config) => modernbert::write(config, weights, folder),
        }
    }
}

/// Reads `config`, in which each of the `required` settings has that value or none.
fn parse<T: DeserializeOwned>(
    config: &Value,
    required: impl IntoIterator<Item = (&'static str, Value)>,
) -> Result<T> {
    for (key, expected) in required {
        if let Some(found) = config.get(key).filter(|found| **found != expected) {
            let reason = format!("its {key} is {found}, which runs only from ONNX weights");
            return Err(Error::Unsupported(reason));
        }
    }
    T::deserialize(config).map_err(|error| Error::Unsupported(format!("config.json: {error}")))
}
