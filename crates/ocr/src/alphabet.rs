//! The characters that a recognizer tells apart.

use std::fs;
use std::path::Path;

use rten_onnx::onnx::ModelProto;
use yaml_rust2::{Yaml, YamlLoader};

use crate::{Error, Result};

/// What each of a recognizer's classes stands for. The first is the blank between characters, and
/// the last, which no list holds, is the space.
pub(crate) struct Alphabet(Vec<String>);

impl Alphabet {
    /// The list that RapidOCR puts into its models.
    pub(crate) fn within(model: &ModelProto) -> Option<Self> {
        let entry =
            model.metadata_props.iter().find(|it| it.key.as_deref() == Some("character"))?;
        Some(Self::new(entry.value.as_ref()?.lines().map(str::to_owned)))
    }

    /// The list in the settings that PaddleOCR publishes beside its models.
    pub(crate) fn from_settings(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).map_err(Error::model(path))?;
        let settings = YamlLoader::load_from_str(&text).map_err(Error::model(path))?;
        let list = settings.first().and_then(|it| it["PostProcess"]["character_dict"].as_vec());
        let list =
            list.ok_or("it has no PostProcess.character_dict").map_err(Error::model(path))?;
        Ok(Self::new(list.iter().map(|entry| match entry {
            Yaml::String(character) => character.clone(),
            // What a writer has left without quotes.
            Yaml::Integer(digit) => digit.to_string(),
            Yaml::Null => "~".to_owned(),
            _ => String::new(),
        })))
    }

    fn new(characters: impl Iterator<Item = String>) -> Self {
        Self([String::new()].into_iter().chain(characters).chain([" ".to_owned()]).collect())
    }

    /// Its characters by class, if it suits a recognizer of so many, with or without the space.
    pub(crate) fn for_classes(&self, classes: usize) -> Option<&[String]> {
        self.0.get(..classes).filter(|_| classes + 1 >= self.0.len())
    }
}
