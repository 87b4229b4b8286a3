//! Vectors of tool descriptions, kept on disk so that a turn embeds only its own sentence.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use jipsa_embed::{Embedder, Result};
use jipsa_store::file;

use crate::App;

/// Beyond this many, the vectors of tools that are not in use are dropped.
const MOST_KEPT: usize = 4_000;
/// Vectors are saved after this many, so that a command that ends first loses little.
const BATCH: usize = 32;
/// How long a turn waits for the vectors of new tools, after the first batch.
const PATIENCE: Duration = Duration::from_millis(500);

/// One turn's use of the vectors. It has none while a thread is still making them.
pub(crate) struct Meanings(Option<ToolVectors>);

struct ToolVectors {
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
        Some(Self(Some(ToolVectors { embedder, file, vectors: kept.unwrap_or_default() })))
    }

    /// The cosine of `query` and each of `texts`, or `None` if so many of them are new that the
    /// turn had better go on without. They are then embedded meanwhile, for the turns to come.
    pub(crate) fn closeness(&mut self, query: &str, texts: &[String]) -> Result<Option<Vec<f32>>> {
        self.0 = self.0.take().map(|known| known.completed(texts)).transpose()?.flatten();
        let Some(ToolVectors { embedder, vectors, .. }) = &mut self.0 else { return Ok(None) };
        let query = embedder.embed(&[query])?.concat();
        let cosine = |text| vectors[text].iter().zip(&query).map(|(a, b)| a * b).sum();
        Ok(Some(texts.iter().map(cosine).collect()))
    }
}

impl ToolVectors {
    /// With a vector for each of `texts`, if those come soon enough.
    fn completed(mut self, texts: &[String]) -> Result<Option<Self>> {
        let is_new = |text: &&String| !self.vectors.contains_key(*text);
        let mut new: Vec<String> = texts.iter().filter(is_new).cloned().collect();
        if new.is_empty() {
            return Ok(Some(self));
        } else if self.vectors.len() > MOST_KEPT {
            self.vectors.retain(|text, _| texts.contains(text));
        }
        // One batch is always waited for, so that short commands on a slow computer get there too.
        let rest = new.split_off(new.len().min(BATCH));
        self.learn(&new)?;
        if rest.is_empty() {
            return Ok(Some(self));
        }
        let (sender, outcome) = mpsc::channel();
        thread::spawn(move || {
            let learnt = rest.chunks(BATCH).try_for_each(|batch| self.learn(batch));
            // The turn may have gone on.
            sender.send(learnt.map(|()| self)).ok();
        });
        outcome.recv_timeout(PATIENCE).ok().transpose()
    }

    fn learn(&mut self, texts: &[String]) -> Result<()> {
        let vectors = self.embedder.embed(&texts.iter().map(String::as_str).collect::<Vec<_>>())?;
        self.vectors.extend(texts.iter().cloned().zip(vectors));
        if let Ok(bytes) = postcard::to_stdvec(&self.vectors)
            && let Err(problem) = file::write(&self.file, &bytes)
        {
            tracing::warn!(%problem, "the tools' vectors were not kept");
        }
        Ok(())
    }
}
