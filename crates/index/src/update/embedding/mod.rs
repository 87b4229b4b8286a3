//! The third step: give vectors to the texts that lack them.
//!
//! Every text gets one for its opening before any gets the rest, so that all can soon be found by
//! meaning. What has been embedded is saved every few seconds, even in the middle of a text.

mod passages;
mod queue;

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use jipsa_embed::{Embedder, Model, Tokenizer};

use self::passages::Draft;
pub(crate) use self::queue::Left;
pub use self::queue::Pass;
use self::queue::Queue;
use super::{Progress, Run};
use crate::bearings::Bearings;
use crate::store::TextId;
use crate::turns::Duty;
use crate::vectors::{Head, Passage, Vectors, quantize};
use crate::{Embedding, Error, Lack};

/// After this long, vectors are saved, others get their turn and the queue is put in order again.
const STINT: Duration = Duration::from_secs(3);
/// Passages sent to the model at once for each core: enough to keep it busy, and quick to cancel.
const BATCH_PER_CORE: usize = 6;

type Result<T, E = Halt> = std::result::Result<T, E>;

/// Which files are to have vectors.
type Wanted<'a> = &'a dyn Fn(&Path) -> bool;

/// The model at work on the backlog. Dropping it gives the model's memory back.
pub(crate) struct Encoder {
    model: Model,
    embedder: Embedder,
    tokenizer: Tokenizer,
    vectors: Vectors,
    has_bearings: bool,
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

/// A text on its way into a shard.
struct Work {
    text: TextId,
    drafts: Vec<Draft>,
    /// Whether the drafts are all that the text will ever have.
    is_all: bool,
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
        Ok(Some(Self {
            embedder: settings.embedder(model.clone()),
            tokenizer: model.tokenizer().map_err(Lack::Model)?,
            vectors: run.index.vectors(&model)?,
            model,
            has_bearings: false,
            embedded: 0,
            tokens: 0,
        }))
    }

    /// How many passages it has run through the model, and how many tokens.
    pub(crate) fn embedded(&self) -> (usize, usize) {
        (self.embedded, self.tokens)
    }

    /// Gives the model's memory back until the next stint.
    pub(crate) fn rest(&mut self) {
        self.embedder.stop();
    }

    /// How many files are waiting.
    pub(crate) fn left(&mut self, run: &Run<'_>, wanted: Wanted<'_>) -> Result<Left> {
        self.vectors.refresh()?;
        Ok(Queue::new(&*run.index.store.snapshot()?, &self.vectors, wanted).left())
    }

    /// Works on the head of the queue for a few seconds.
    pub(crate) fn stint(&mut self, run: &Run<'_>, wanted: Wanted<'_>) -> Result<()> {
        let _turn = run.index.turns.take(Duty::Embed, run.cancel)?;
        if !self.has_bearings {
            // Otherwise the first search would have to wait for them.
            Bearings::of(&self.model, &mut self.embedder).map_err(Lack::Model)?;
            self.has_bearings = true;
        }
        // Another process may have shortened the queue while it had the turn.
        self.vectors.refresh()?;
        let (snapshot, roots) = (run.index.store.snapshot()?, run.index.roots.load()?);
        let (pass, files) = Queue::new(&snapshot, &self.vectors, wanted).next_pass();
        let mut files = files.into_iter().filter_map(|file| Some((file, file.text()?)));

        let batch = BATCH_PER_CORE * thread::available_parallelism().map_or(1, usize::from);
        let (started, mut works) = (Instant::now(), Vec::new());
        let mut advance = || -> Result<()> {
            while started.elapsed() < STINT {
                while blanks(&mut works).count() < batch
                    && started.elapsed() < STINT
                    && let Some((file, text)) = files.next()
                {
                    let (front, place) = (snapshot.opening(file)?, roots.relative(&file.path));
                    let (mut drafts, is_all) = passages::cut(&front, place, pass, &self.tokenizer);
                    passages::reuse(&mut drafts, text.id, &self.vectors);
                    works.push(Work { text: text.id, drafts, is_all });
                }
                run.cancel.check()?;
                if self.embed(blanks(&mut works).take(batch).collect())? == 0 {
                    break;
                }
            }
            Ok(())
        };
        let outcome = advance();
        self.save(&works)?;
        outcome
    }

    /// Embeds until every wanted text has all its vectors.
    pub(super) fn embed_all(&mut self, run: &mut Run<'_>, wanted: Wanted<'_>) -> Result<()> {
        let mut stage: Option<(Pass, usize)> = None;
        loop {
            let next = self.left(run, wanted)?.next_pass();
            if let Some((pass, total)) = stage.take_if(|it| next.is_none_or(|next| next.0 != it.0))
            {
                (run.progress)(Progress::Embedding { pass, done: total, total });
            }
            let Some((pass, left)) = next else { return Ok(()) };
            let total = stage.map_or(left, |(_, total)| total.max(left));
            stage = Some((pass, total));
            (run.progress)(Progress::Embedding { pass, done: total - left, total });
            self.stint(run, wanted)?;
        }
    }

    /// Deletes the vectors of texts that no file has any more, and those of the former model once
    /// this one has taken over from it.
    pub(crate) fn tidy(&mut self, run: &Run<'_>) -> Result<(), Error> {
        let _turn = run.index.turns.take(Duty::Embed, run.cancel)?;
        let snapshot = run.index.store.snapshot()?;
        if !run.index.may_sweep(&snapshot) {
            return Ok(());
        }
        self.vectors.refresh()?;
        let in_use = snapshot.visible().filter_map(|file| Some(file.text()?.id)).collect();
        self.vectors.sweep(&in_use)?;
        if let Some(former) = run.index.former_model() {
            let former = run.index.vectors(&former)?;
            if in_use.iter().all(|&text| self.vectors.has(text) || !former.has(text)) {
                former.discard();
            }
        }
        Ok(())
    }

    /// Gives these drafts their numbers, and tells how many they were.
    fn embed(&mut self, drafts: Vec<&mut Draft>) -> Result<usize, Lack> {
        let texts: Vec<&str> = drafts.iter().map(|draft| draft.text.as_str()).collect();
        let (vectors, count) = (self.embedder.embed(&texts)?, texts.len());
        self.embedded += count;
        self.tokens += texts.iter().map(|text| self.tokenizer.ids(text).len()).sum::<usize>();
        for (draft, vector) in drafts.into_iter().zip(vectors) {
            draft.vector = Some(quantize(&vector));
        }
        Ok(count)
    }

    /// Stores each text's passages up to the first that is still blank.
    fn save(&mut self, works: &[Work]) -> Result<(), Error> {
        let mut rows = Vec::new();
        for Work { text, drafts, is_all } in works {
            let is_whole = *is_all && drafts.iter().all(|draft| draft.vector.is_some());
            rows.extend(drafts.iter().map_while(|Draft { hash, start, vector, .. }| {
                let (numbers, scale) = vector.as_ref()?;
                Some((Head::new(*text, *hash, *start, *scale, is_whole), numbers))
            }));
        }
        let passages = rows.iter().map(|(head, numbers)| Passage { head, numbers });
        self.vectors.add(&passages.collect::<Vec<_>>())
    }
}

fn blanks(works: &mut [Work]) -> impl Iterator<Item = &mut Draft> {
    works.iter_mut().flat_map(|work| &mut work.drafts).filter(|draft| draft.vector.is_none())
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

fn fetch(settings: &Embedding, run: &mut Run<'_>) -> Result<Model> {
    let Embedding { source, cache, .. } = settings.clone();
    let model =
        run.download(Progress::Model, move |steps| jipsa_embed::prepare(&source, &cache, steps))?;
    Ok(model.map_err(Lack::Model)?)
}
