use std::fs;
use std::path::PathBuf;

use jipsa_downloads::Error as Download;
use jipsa_embed::{Cache, Error, Model, Result, Source, prepare};
use safetensors::Dtype;
use serde_json::json;
use tempfile::TempDir;

use crate::embedder;
use crate::tiny::{self, WEIGHTS};

/// The tiny model in a folder, with a cache of its own.
struct Local {
    folder: PathBuf,
    source: Source,
    cache: Cache,
    _root: TempDir,
}

impl Local {
    fn new() -> Self {
        let root = TempDir::new().unwrap();
        let folder = root.path().join("내 모델");
        tiny::write(&tiny::files(), &folder);
        let cache = Cache { offline: true, ..Cache::at(root.path()) };
        Self { source: Source::Folder(folder.clone()), folder, cache, _root: root }
    }

    fn with(self, name: &'static str, content: impl Into<Vec<u8>>) -> Self {
        tiny::write(&[(name, content.into())].into(), &self.folder);
        self
    }

    fn prepare(&self) -> Result<Model> {
        prepare(&self.source, &self.cache, |_| {})
    }

    fn cached(&self) -> Option<Model> {
        Model::cached(&self.source, &self.cache)
    }

    fn store(&self) -> PathBuf {
        fs::read_dir(self.cache.converted.join("v1")).unwrap().next().unwrap().unwrap().path()
    }
}

fn vector(model: &Model) -> Vec<f32> {
    embedder(model).embed(&["a bb"]).unwrap().remove(0)
}

#[test]
fn the_id_depends_on_the_numbers_and_not_on_their_place_or_format() {
    let model = Local::new().prepare().unwrap();
    assert_eq!(model.dimensions(), tiny::WIDTH);
    for dtype in [Dtype::F32, Dtype::F16, Dtype::BF16] {
        let other = Local::new().with(WEIGHTS, tiny::weights(dtype)).prepare().unwrap();
        assert_eq!(other.id(), model.id(), "{dtype}");
    }
}

#[test]
fn a_changed_folder_is_converted_again() {
    let local = Local::new();
    let mean = local.prepare().unwrap();
    let mean_vector = vector(&mean);

    let local = local.with("1_Pooling/config.json", r#"{"pooling_mode_cls_token": true}"#);
    assert_eq!(local.cached(), None);
    let first_token = local.prepare().unwrap();
    assert_ne!(first_token.id(), mean.id());
    assert_ne!(vector(&first_token), mean_vector);
    assert!(!local.store().join(mean.id()).exists());
}

#[test]
fn a_folder_may_hold_onnx_with_external_weights() {
    let original = Local::new();
    let model = original.prepare().unwrap();
    let converted = original.store().join(model.id());
    let mut graph = fs::read(converted.join("graph.onnx")).unwrap();
    for at in 0..graph.len() {
        if graph[at..].starts_with(b"graph.onnx_data") {
            graph[at..at + 5].copy_from_slice(b"model");
        }
    }
    let local = Local::new()
        .with("model.onnx", graph)
        .with("model.onnx_data", fs::read(converted.join("graph.onnx_data")).unwrap());
    fs::remove_file(local.folder.join(WEIGHTS)).unwrap();
    assert_eq!(vector(&local.prepare().unwrap()), vector(&model));
}

#[test]
fn our_own_conversion_goes_before_a_published_graph() {
    let both = Local::new().with("onnx/model_quantized.onnx", "never read");
    assert_eq!(both.prepare().unwrap().id(), Local::new().prepare().unwrap().id());
}

#[test]
fn what_a_killed_conversion_left_is_replaced() {
    let local = Local::new();
    let model = local.prepare().unwrap();
    let store = local.store();
    fs::remove_file(store.join("manifest.json")).unwrap();
    tiny::write(&[("staging/stray", vec![1]), ("manifest.draft", vec![b'{'])].into(), &store);

    assert_eq!(local.cached(), None);
    assert_eq!(local.prepare().unwrap(), model);
    assert!(!store.join("staging").exists());
}

#[test]
fn damage_to_converted_files_does_not_last() {
    let local = Local::new();
    let model = local.prepare().unwrap();
    let converted = local.store().join(model.id());
    let expected = vector(&model);

    fs::write(converted.join("graph.onnx_data"), "cut short").unwrap();
    assert_eq!(local.cached(), None);
    for name in ["graph.onnx", "rules.json", "vocabulary.fst"] {
        local.prepare().unwrap();
        let size = fs::read(converted.join(name)).unwrap().len();
        fs::write(converted.join(name), vec![0xFF; size]).unwrap();
        let result = embedder(&model).embed(&["a"]);
        assert!(matches!(result, Err(Error::Damaged { .. })), "{name}: {result:?}");
        assert_eq!(local.cached(), None);
    }
    assert_eq!(vector(&local.prepare().unwrap()), expected);
}

#[test]
fn a_damaged_file_is_named() {
    let weights = tiny::weights(Dtype::F32);
    for (name, content) in [
        (WEIGHTS, &weights[..weights.len() - 1]),
        (WEIGHTS, b"version https://git-lfs.github.com/spec/v1"),
        (WEIGHTS, b""),
        ("model.onnx", b"<html>"),
        ("tokenizer.json", b"{"),
        ("config.json", b""),
    ] {
        let local = Local::new().with(name, content);
        if name == "model.onnx" {
            fs::remove_file(local.folder.join(WEIGHTS)).unwrap();
        }
        let error = local.prepare().unwrap_err();
        assert!(matches!(&error, Error::Damaged { path, .. } if path.ends_with(name)), "{error}");
    }
}

#[test]
fn what_would_give_wrong_vectors_is_unsupported() {
    for (name, content, cause) in [
        ("config.json", json!({"model_type": "bert", "hidden_act": "relu"}), "relu"),
        ("config.json", json!({"model_type": "modernbert", "mlp_bias": true}), "mlp_bias"),
        ("tokenizer.json", json!({"model": {"type": "BPE", "vocab": {"a": 0}}}), "BPE"),
        ("1_Pooling/config.json", json!({"pooling_mode_max_tokens": true}), "max_tokens"),
        ("modules.json", json!([{"type": "sentence_transformers.models.Dense"}]), "Dense"),
    ] {
        let error = Local::new().with(name, tiny::bytes(&content)).prepare().unwrap_err();
        assert!(matches!(&error, Error::Unsupported(reason) if reason.contains(cause)), "{error}");
    }
}

#[test]
fn what_is_missing_is_not_found() {
    let local = Local::new();
    fs::remove_file(local.folder.join(WEIGHTS)).unwrap();
    assert!(
        matches!(local.prepare(), Err(Error::Download(Download::NotFound { what, .. })) if what.contains(WEIGHTS))
    );
    fs::remove_dir_all(&local.folder).unwrap();
    assert!(matches!(local.prepare(), Err(Error::Download(Download::NotFound { .. }))));
}
