//! The third step: give vectors to the texts that have none.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use foldhash::HashSet;
use jipsa_embed::{Embedder, Model, Tokenizer};
use xxhash_rust::xxh3::xxh3_64;

use super::{Progress, Run};
use crate::cancel::POLL;
use crate::store::{File, Snapshot, TextId};
use crate::turns::Duty;
use crate::vectors::{Head, Passage, Vectors, quantize};
use crate::{Embedding, Error, Lack};

/// After this long, vectors are saved, others get their turn and the newest files go first again.
const STINT: Duration = Duration::from_secs(3);
/// Passages sent to the model at once: enough for every core, and quick to cancel.
const BATCH: usize = 32;

type Result<T, E = Halt> = std::result::Result<T, E>;

/// Which files are to have vectors.
type Wanted<'a> = &'a dyn Fn(&Path) -> bool;

/// The model at work on the backlog. Dropping it gives the model's memory back.
pub(crate) struct Encoder {
    model: Model,
    embedder: Embedder,
    tokenizer: Option<Tokenizer>,
    vectors: Vectors,
    embedded: usize,
    tokens: usize,
}

/// What stops the embedding. Only a failure fails an update; a lack is reported.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Halt {
    #[error(transparent)]
    Lack(#[from] Lack),
    #[error(transparent)]
    Failure(#[from] Error),
}

/// A passage on its way into a shard.
struct Draft {
    head: Head,
    text: String,
    /// Empty until it has been embedded.
    numbers: Vec<u8>,
}

impl Encoder {
    /// Gets the model ready, downloading it if need be. `None` means that no text calls for it.
    pub(crate) fn prepare(run: &mut Run<'_>, wanted: Wanted<'_>) -> Result<Option<Self>> {
        let snapshot = run.index.store.snapshot()?;
        if !snapshot.visible().any(|file| file.text().is_some() && wanted(&file.path)) {
            return Ok(None);
        }
        let settings = run.index.settings.embedding.as_ref().ok_or(Lack::Disabled)?;
        let model = settings.cached_model().map_or_else(|| fetch(settings, run), Ok)?;
        let vectors = run.index.vectors(&model)?;
        let embedder = settings.embedder(model.clone());
        Ok(Some(Self { model, embedder, tokenizer: None, vectors, embedded: 0, tokens: 0 }))
    }

    /// How many passages it has run through the model, and how many tokens.
    pub(crate) fn embedded(&self) -> (usize, usize) {
        (self.embedded, self.tokens)
    }

    /// Embeds for a few seconds, newest files first. Returns how many texts are left.
    pub(crate) fn stint(&mut self, run: &Run<'_>, wanted: Wanted<'_>) -> Result<usize> {
        let _turn = run.index.turns.take(Duty::Embed, run.cancel)?;
        self.vectors.refresh()?;
        let snapshot = run.index.store.snapshot()?;
        let backlog = self.backlog(&snapshot, wanted);

        let started = Instant::now();
        let mut texts = backlog.iter();
        let mut finished = Vec::new();
        let mut outcome = Ok(());
        while outcome.is_ok() && texts.len() > 0 && started.elapsed() < STINT {
            let mut drafts = Vec::new();
            while drafts.len() < BATCH
                && let Some(&(id, file)) = texts.next()
            {
                drafts.extend(self.cut(id, &snapshot.opening(file)?)?);
            }
            outcome = self.embed(&mut drafts, run);
            if outcome.is_ok() {
                finished.append(&mut drafts);
            }
        }
        let passages = finished.iter().map(|it| Passage { head: &it.head, numbers: &it.numbers });
        self.vectors.add(&passages.collect::<Vec<_>>())?;
        outcome.map(|()| texts.len())
    }

    /// Embeds until no wanted text is without vectors.
    pub(super) fn embed_all(&mut self, run: &mut Run<'_>, wanted: Wanted<'_>) -> Result<()> {
        let mut left = self.backlog(&*run.index.store.snapshot()?, wanted).len();
        let mut total = left;
        while left > 0 {
            (run.progress)(Progress::Embedding { done: total - left, total });
            left = self.stint(run, wanted)?;
            total = total.max(left);
        }
        if total > 0 {
            (run.progress)(Progress::Embedding { done: total, total });
        }
        Ok(())
    }

    /// Deletes the vectors of texts that no file has any more.
    pub(crate) fn tidy(&mut self, run: &Run<'_>) -> Result<(), Error> {
        let _turn = run.index.turns.take(Duty::Embed, run.cancel)?;
        let snapshot = run.index.store.snapshot()?;
        // A file that has yet to be read may be one that moved.
        if !run.index.store.is_whole() || snapshot.visible().any(|it| it.is_unread()) {
            return Ok(());
        }
        self.vectors.refresh()?;
        self.vectors.sweep(&snapshot.visible().filter_map(|file| Some(file.text()?.id)).collect())
    }

    fn backlog<'a>(&self, snapshot: &'a Snapshot, wanted: Wanted<'_>) -> Vec<(TextId, File<'a>)> {
        let mut seen = HashSet::default();
        let texts = snapshot.visible().filter_map(|file| Some((file.text()?.id, file)));
        let mut backlog: Vec<_> = texts
            .filter(|(id, file)| !self.vectors.has(*id) && wanted(&file.path) && seen.insert(*id))
            .collect();
        backlog.sort_by_key(|(_, file)| Reverse(file.stamp.modified));
        backlog
    }

    /// Cuts a text into passages. Those that were embedded before come with their numbers.
    fn cut(&mut self, id: TextId, text: &str) -> Result<Vec<Draft>, Lack> {
        let tokenizer = match &mut self.tokenizer {
            Some(tokenizer) => tokenizer,
            empty => empty.insert(self.model.tokenizer()?),
        };
        let mut spans = tokenizer.passages(text, tokenizer.window());
        if spans.is_empty() {
            // Without a row, the text would be in the backlog for ever.
            spans.push(0..0);
        }
        let drafts = spans.into_iter().map(|span| {
            let (start, text) = (span.start as u32, &text[span]);
            let hash = xxh3_64(text.as_bytes());
            let twin = self.vectors.twin(hash);
            let scale = twin.map(|twin| twin.head.scale).unwrap_or_default();
            Draft {
                head: Head { text: id.into(), hash: hash.into(), start: start.into(), scale },
                text: text.to_owned(),
                numbers: twin.map(|twin| twin.numbers.to_vec()).unwrap_or_default(),
            }
        });
        Ok(drafts.collect())
    }

    fn embed(&mut self, drafts: &mut [Draft], run: &Run<'_>) -> Result<()> {
        let mut blank: Vec<_> = drafts.iter_mut().filter(|it| it.numbers.is_empty()).collect();
        let batches = (blank.len() / BATCH).max(1);
        let size = blank.len().div_ceil(batches).max(1);
        for batch in blank.chunks_mut(size) {
            run.cancel.check()?;
            let texts: Vec<&str> = batch.iter().map(|draft| draft.text.as_str()).collect();
            let vectors = self.embedder.embed(&texts).map_err(Lack::Model)?;
            let count =
                |tokenizer: &Tokenizer| texts.iter().map(|it| tokenizer.ids(it).len()).sum();
            self.tokens += self.tokenizer.as_ref().map_or(0, count);
            for (draft, vector) in batch.iter_mut().zip(vectors) {
                let (numbers, scale) = quantize(&vector);
                (draft.numbers, draft.head.scale) = (numbers, scale.into());
            }
            self.embedded += batch.len();
        }
        Ok(())
    }
}

impl Run<'_> {
    /// Verifies the checksums of all vectors, and puts damaged ones back in the backlog.
    pub(crate) fn check_vectors(&self) -> Result<(), Error> {
        let model = self.index.settings.embedding.as_ref().and_then(Embedding::cached_model);
        let Some(model) = model else { return Ok(()) };
        let _turn = self.index.turns.take(Duty::Embed, self.cancel)?;
        self.index.vectors(&model)?.discard_damaged()
    }
}

/// Downloads on a thread of its own, which a cancelled run leaves to finish by itself.
fn fetch(settings: &Embedding, run: &mut Run<'_>) -> Result<Model> {
    enum News {
        Step(jipsa_embed::Progress),
        Done(jipsa_embed::Result<Model>),
    }
    let (sender, news) = mpsc::channel();
    let Embedding { source, cache, .. } = settings.clone();
    let download = move || {
        let model =
            jipsa_embed::prepare(&source, &cache, |step| drop(sender.send(News::Step(step))));
        drop(sender.send(News::Done(model)));
    };
    thread::Builder::new().name("index-model".into()).spawn(download).map_err(Error::Thread)?;
    loop {
        run.cancel.check()?;
        match news.recv_timeout(POLL * 10) {
            Ok(News::Step(step)) => (run.progress)(Progress::Model(step)),
            Ok(News::Done(model)) => return Ok(model.map_err(Lack::Model)?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(Lack::NotDownloaded.into()),
        }
    }
}
