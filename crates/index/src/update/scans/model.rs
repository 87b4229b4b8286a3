//! Which model reads scans, and getting its files.

use std::path::PathBuf;

use jipsa_downloads::{Cache, Origin, Pinned, Progress, Result, Source};
use jipsa_extract::Model;
use xxhash_rust::xxh3::xxh3_64;

const DETECTOR: Pinned = Pinned {
    repository: "PaddlePaddle/PP-OCRv5_mobile_det_onnx",
    commit: "e6f4fa85f00e168c862bc462aebca69eef9b3d3d",
    file: "inference.onnx",
    sha256: "a431985659dc921974177a95adcfbb90fd9e51989a5e04d70d0b75f597b6e61d",
};
const RECOGNIZER: Pinned = Pinned {
    repository: "PaddlePaddle/korean_PP-OCRv5_mobile_rec_onnx",
    commit: "5c6f574b8e2230adf4287b33e736d71b9fabd28e",
    file: "inference.onnx",
    sha256: "92f0b7785e64fc9090106a241cf4c1eb97472824558272751b88a2a4476d3a08",
};
const CHARACTERS: Pinned = Pinned {
    file: "inference.yml",
    sha256: "f757fa1c40e99edcf27e9cce879b93eb2a51fa46f5ef39095689b8c37dd75998",
    ..RECOGNIZER
};

/// Tells one model's work from another's.
pub(super) type ModelId = u64;

/// How scans and pictures are read.
#[derive(Debug, Clone)]
pub struct Ocr {
    /// Where `det.onnx` and `rec.onnx` are, and `rec.yml` if the latter doesn't list its characters.
    /// `None` is PP-OCRv5 for Korean and English.
    pub source: Option<Source>,
    /// Where a downloaded model is kept.
    pub cache: Cache,
    /// Whether photos are read too, and not only scans and screenshots.
    pub reads_photos: bool,
    /// Whether the watcher is to leave this work for later, as on battery.
    pub should_rest: fn() -> bool,
}

impl Ocr {
    pub(super) fn model_id(&self) -> ModelId {
        let name = self.source.as_ref().map_or(RECOGNIZER.sha256.to_owned(), Source::to_string);
        xxh3_64(name.as_bytes())
    }

    /// The model, if it is on this computer.
    pub(super) fn cached_model(&self) -> Result<Model> {
        self.files(&Cache { offline: true, ..self.cache.clone() }, &mut |_| ())
    }

    /// The model, downloaded if need be.
    pub(super) fn fetch_model(&self, progress: &mut dyn FnMut(Progress)) -> Result<Model> {
        self.cached_model().or_else(|_| self.files(&self.cache, progress))
    }

    fn files(&self, cache: &Cache, progress: &mut dyn FnMut(Progress)) -> Result<Model> {
        let Some(source) = &self.source else {
            return Ok(Model {
                detector: DETECTOR.fetch(cache, progress)?,
                recognizer: RECOGNIZER.fetch(cache, progress)?,
                settings: Some(CHARACTERS.fetch(cache, progress)?),
            });
        };
        let origin = Origin::open(source, cache, "rec.onnx")?;
        // The optional file comes first, so that a model whose other files are there is whole.
        let settings = origin.file("rec.yml", progress)?;
        let mut needed = |name| -> Result<PathBuf> {
            origin.file(name, progress)?.ok_or_else(|| origin.lacks(name))
        };
        Ok(Model { detector: needed("det.onnx")?, recognizer: needed("rec.onnx")?, settings })
    }
}
