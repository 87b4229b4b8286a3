//! How close each text is to a query in meaning.

use jipsa_embed::{Embedder, Model, Priority, Tokenizer};
use jipsa_locales::korean::is_jamo;
use rayon::prelude::*;

use super::Query;
use crate::bearings::Bearings;
use crate::store::{File, Text};
use crate::update::Halt;
use crate::vectors::{Extent, Passage, Place, Probe, Vectors};
use crate::{Embedding, Index, Lack, Result};

/// Within one text, a passage fits a query if it is this close, and within `MARGIN` of the closest.
const CLOSE: f32 = 0.2;
const MARGIN: f32 = 0.12;

/// A model that queries are put to, and the vectors that they are held against. It has a worker of
/// its own, so that no query waits behind the backlog.
pub(crate) struct Interpreter {
    model: Model,
    embedder: Embedder,
    vectors: Vectors,
    /// Loaded once there are vectors to search.
    means: Option<(Tokenizer, Bearings)>,
}

/// A query as the model understood it.
pub(super) struct Sense<'a> {
    vectors: &'a Vectors,
    bearings: &'a Bearings,
    direction: Vec<f32>,
    /// Whether the model can only spell it out, and so finds it close to any other jumble.
    pub(super) is_gibberish: bool,
}

/// A first look at how close a text is to a query.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    place: Place,
    is_korean: bool,
    /// Which of its passages is the closest, and about how close.
    passage: usize,
    pub(super) closeness: f32,
}

/// How close a text is to a query, on the scale of [`Bearings::closeness`].
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Affinity {
    /// Its closest passage, and where that starts.
    pub(super) best: f32,
    pub(super) start: usize,
    /// How close that passage is to any question at all.
    pub(super) pull: f32,
}

impl Affinity {
    /// What is usual for a text that seems this close at a glance.
    pub(super) fn estimated(closeness: f32) -> Self {
        Self { best: closeness, start: 0, pull: 0.2 }
    }
}

impl Index {
    /// Where the passages of a text start that are close to `query`, and how close they are.
    pub(crate) fn close_passages(&self, query: &Query, text: Text) -> Result<Vec<(usize, f32)>> {
        let passages = self.interpret(query, &[text], |sense| {
            let place = sense.vectors.place(text.id).filter(|_| !sense.is_gibberish);
            let passages = place.into_iter().flat_map(|place| sense.vectors.passages(place));
            let judge =
                |it: Passage<'_>| (it.head.start(), sense.closeness(&it.vector(), text.is_korean));
            let mut passages: Vec<_> = passages.map(judge).collect();
            let bar = passages.iter().map(|it| it.1 - MARGIN).fold(CLOSE, f32::max);
            passages.retain(|(_, closeness)| *closeness >= bar);
            passages
        })?;
        Ok(passages.unwrap_or_default())
    }

    /// Embeds the query for `judge`, with the model that has vectors for most of `texts`. Never
    /// downloads.
    pub(super) fn interpret<T>(
        &self,
        query: &Query,
        texts: &[Text],
        judge: impl FnOnce(&Sense<'_>) -> T,
    ) -> Result<Result<T, Lack>> {
        let Some(settings) = &self.settings.embedding else { return Ok(Err(Lack::Disabled)) };
        let work = |interpreters: &mut Vec<Interpreter>| {
            let (chosen, former) = (settings.cached_model(), self.former_model());
            let lack = if chosen.is_some() { Lack::NotEmbedded } else { Lack::NotDownloaded };
            self.keep_only(interpreters, former.into_iter().chain(chosen), settings)?;
            let count =
                |it: &Interpreter| texts.iter().filter(|text| it.vectors.has(text.id)).count();
            let best = match &mut interpreters[..] {
                [former, chosen] if count(former) > count(chosen) => Some(former),
                all => all.last_mut(),
            };
            let best = best.filter(|it| texts.iter().any(|text| it.vectors.has(text.id)));
            Ok(judge(&best.ok_or(lack)?.sense(query).map_err(Lack::Model)?))
        };
        match self.interpreters.with(settings.idle, || Ok(Vec::new()), work).flatten() {
            Ok(judged) => Ok(Ok(judged)),
            Err(Halt::Lack(lack)) => Ok(Err(lack)),
            Err(Halt::Failure(error)) => Err(error),
        }
    }

    /// Leaves one interpreter for each of `models`, in their order, with its vectors up to date.
    fn keep_only(
        &self,
        interpreters: &mut Vec<Interpreter>,
        models: impl Iterator<Item = Model>,
        settings: &Embedding,
    ) -> Result<()> {
        let mut earlier = std::mem::take(interpreters);
        for model in models {
            let known = earlier.extract_if(.., |it| it.model == model).next();
            interpreters.push(match known {
                Some(mut known) => known.vectors.refresh().map(|()| known)?,
                None => Interpreter {
                    embedder: settings.embedder(model.clone()).with_priority(Priority::Interactive),
                    vectors: self.vectors(&model)?,
                    means: None,
                    model,
                },
            });
        }
        Ok(())
    }
}

impl Interpreter {
    fn sense(&mut self, query: &Query) -> jipsa_embed::Result<Sense<'_>> {
        let Self { model, embedder, vectors, means } = self;
        let (tokenizer, bearings) = match means {
            Some(means) => means,
            None => means.insert((model.tokenizer()?, Bearings::of(model, embedder)?)),
        };
        let vector = embedder.embed(&[&query.text])?.concat();
        let direction = bearings.question(&vector, query.is_korean);
        Ok(Sense {
            vectors,
            bearings,
            direction,
            is_gibberish: is_gibberish(&query.text, tokenizer),
        })
    }
}

impl Sense<'_> {
    /// One for each of `files` that has vectors. They are gone through in the order of their
    /// places, since jumping from one to another takes longer than the arithmetic.
    pub(super) fn glances(&self, files: &[File<'_>]) -> Vec<Option<Glance>> {
        let locate = |(at, file): (usize, &File<'_>)| {
            let Text { id, is_korean } = file.text()?;
            Some((self.vectors.place(id)?, at, is_korean))
        };
        let mut places: Vec<_> = files.par_iter().enumerate().filter_map(locate).collect();
        places.par_sort_unstable();

        let (probe, estimate) =
            (Probe::new(&self.direction), self.bearings.estimator(&self.direction));
        let glance = |&(place, at, is_korean): &(Place, usize, bool)| {
            let products = self.vectors.passages(place).map(|it| it.cosine(&probe)).enumerate();
            let (passage, product) = products.max_by(|a, b| a.1.total_cmp(&b.1))?;
            Some((
                at,
                Glance { place, is_korean, passage, closeness: estimate(product, is_korean) },
            ))
        };
        let judged: Vec<_> = places.par_iter().filter_map(glance).collect();
        let mut glances = vec![None; files.len()];
        judged.into_iter().for_each(|(at, glance)| glances[at] = Some(glance));
        glances
    }

    pub(super) fn affinity(&self, glance: Glance) -> Option<Affinity> {
        let Glance { place, is_korean, passage, .. } = glance;
        let best = self.vectors.passages(place).nth(passage)?;
        let vector = best.vector();
        Some(Affinity {
            best: self.closeness(&vector, is_korean),
            start: best.head.start(),
            pull: self.bearings.pull(&vector, is_korean),
        })
    }

    /// How close the query is to a command or to chat.
    pub(super) fn small_talk(&self) -> f32 {
        self.bearings.small_talk(&self.direction)
    }

    pub(super) fn extent(&self, text: Text) -> Extent {
        self.vectors.extent(text.id)
    }

    fn closeness(&self, passage: &[f32], is_korean: bool) -> f32 {
        self.bearings.closeness(&self.direction, passage, is_korean)
    }
}

/// Whether the model can only spell the text out, in tokens of a letter or two.
fn is_gibberish(text: &str, tokenizer: &Tokenizer) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let (bytes, tokens) = words.fold((0, 0), |(bytes, tokens), word| {
        (bytes + word.len(), tokens + tokenizer.ids(word).len())
    });
    tokens >= 4 && bytes * 2 < tokens * 5
        || text.chars().all(|c| is_jamo(c) || !c.is_alphanumeric())
}
