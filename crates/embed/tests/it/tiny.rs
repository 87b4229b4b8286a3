//! A BERT of a few kilobytes, for tests that convert a model again and again.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};

pub(crate) const WIDTH: usize = 16;
pub(crate) const WEIGHTS: &str = "model.safetensors";
const TOKENS: [&str; 6] = ["[UNK]", "[CLS]", "[SEP]", "a", "b", "##b"];

pub(crate) type Files = BTreeMap<&'static str, Vec<u8>>;

pub(crate) fn files() -> Files {
    let config = json!({
        "model_type": "bert", "hidden_size": WIDTH, "num_attention_heads": 2,
        "num_hidden_layers": 1, "layer_norm_eps": 1e-12,
    });
    let vocabulary: BTreeMap<_, _> = TOKENS.into_iter().zip(0..).collect();
    let tokenizer = json!({
        "normalizer": { "clean_text": true, "handle_chinese_chars": true, "lowercase": true },
        "pre_tokenizer": { "type": "BertPreTokenizer" },
        "post_processor": { "cls": ["[CLS]", 1], "sep": ["[SEP]", 2] },
        "model": {
            "vocab": vocabulary, "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
        },
    });
    Files::from([
        ("config.json", bytes(&config)),
        ("tokenizer.json", bytes(&tokenizer)),
        (WEIGHTS, weights(Dtype::F32)),
    ])
}

pub(crate) fn bytes(value: &Value) -> Vec<u8> {
    value.to_string().into_bytes()
}

pub(crate) fn write(files: &Files, folder: &Path) {
    for (name, content) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
}

/// The same numbers in any `dtype`.
pub(crate) fn weights(dtype: Dtype) -> Vec<u8> {
    let mut shapes = Vec::new();
    for (table, rows) in [("word", TOKENS.len()), ("position", 128), ("token_type", 2)] {
        shapes.push((format!("embeddings.{table}_embeddings.weight"), vec![rows, WIDTH]));
    }
    let layer = "attention.self.query attention.self.key attention.self.value intermediate.dense \
                 attention.output.dense attention.output.LayerNorm output.dense output.LayerNorm";
    let parts = layer.split(' ').map(|part| format!("encoder.layer.0.{part}"));
    for part in parts.chain(["embeddings.LayerNorm".to_owned()]) {
        let rank = if part.ends_with("LayerNorm") { 1 } else { 2 };
        shapes.push((format!("{part}.weight"), vec![WIDTH; rank]));
        shapes.push((format!("{part}.bias"), vec![WIDTH]));
    }

    // Each with its bits in half precision.
    let numbers: [(f32, u16); 4] = [(0.5, 0x3800), (-0.25, 0xB400), (0.0, 0), (-0.375, 0xB600)];
    let data: Vec<u8> = (0..128 * WIDTH)
        .map(|index| numbers[(index * index / 7) % numbers.len()])
        .flat_map(|(number, half)| match dtype {
            Dtype::F16 => half.to_le_bytes().to_vec(),
            Dtype::BF16 => number.to_le_bytes()[2..].to_vec(),
            _ => number.to_le_bytes().to_vec(),
        })
        .collect();
    let tensors = shapes.into_iter().map(|(name, shape)| {
        let size = shape.iter().product::<usize>() * dtype.bitsize() / 8;
        (name, TensorView::new(dtype, shape, &data[..size]).unwrap())
    });
    safetensors::serialize(tensors, None).unwrap()
}
