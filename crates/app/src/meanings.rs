//! Vectors of tool descriptions, kept on disk so that a turn embeds only its own sentence.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use jipsa_embed::Embedder;
use jipsa_store::file;

use crate::App;

/// Beyond this many, the vectors of tools that are not in use are dropped.
const MOST_KEPT: usize = 4_000;

pub(crate) struct Meanings {
    embedder: Embedder,
    file: PathBuf,
    vectors: BTreeMap<String, Vec<f32>>,
}

impl Meanings {
    /// `None` until indexing has fetched the embedding model: a turn never waits for a download.
    pub(crate) fn open(app: &App) -> Option<Self> {
        let (model, embedder) = app.embedder()?;
        let file = app.setup.home.data("tool-vectors").join(model.id());
        let kept = fs::read(&file).ok().and_then(|bytes| postcard::from_bytes(&bytes).ok());
        Some(Self { embedder, file, vectors: kept.unwrap_or_default() })
    }

    /// The cosine of `query` and each of `texts`.
    pub(crate) fn closeness(
        &mut self,
        query: &str,
        texts: &[String],
    ) -> jipsa_embed::Result<Vec<f32>> {
        self.learn(texts)?;
        let query = self.embedder.embed(&[query])?.concat();
        let cosine = |text| self.vectors[text].iter().zip(&query).map(|(a, b)| a * b).sum();
        Ok(texts.iter().map(cosine).collect())
    }

    fn learn(&mut self, texts: &[String]) -> jipsa_embed::Result<()> {
        let is_new = |text: &&str| !self.vectors.contains_key(*text);
        let new: Vec<&str> = texts.iter().map(String::as_str).filter(is_new).collect();
        if new.is_empty() {
            return Ok(());
        } else if self.vectors.len() > MOST_KEPT {
            self.vectors.retain(|text, _| texts.contains(text));
        }
        let vectors = self.embedder.embed(&new)?;
        self.vectors.extend(new.into_iter().map(String::from).zip(vectors));
        if let Ok(bytes) = postcard::to_stdvec(&self.vectors)
            && let Err(problem) = file::write(&self.file, &bytes)
        {
            tracing::warn!(%problem, "the tools' vectors were not kept");
        }
        Ok(())
    }
}
