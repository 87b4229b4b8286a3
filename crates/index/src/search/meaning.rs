//! How close each text is to a query in meaning.

use jipsa_embed::{Embedder, Priority, Tokenizer};
use rayon::prelude::*;

use super::{Meaning, Query};
use crate::store::{File, TextId};
use crate::update::Halt;
use crate::vectors::{Passage, Place, Probe, Vectors};
use crate::{Index, Lack, Result};

/// A text matches by meaning alone if the closest of all has a cosine of at least `CLOSE`, and its
/// own is within `MARGIN` of that one and no less than `FAINT`.
const CLOSE: f32 = 0.4;
const MARGIN: f32 = 0.25;
const FAINT: f32 = 0.3;

/// The model that queries are put to, and the vectors that they are held against. It has a worker
/// of its own, so that no query waits behind the backlog.
pub(crate) struct Interpreter {
    embedder: Embedder,
    tokenizer: Tokenizer,
    vectors: Vectors,
}

/// How close one text is to a query.
#[derive(Debug, Clone, Copy)]
pub(super) struct Affinity {
    /// The cosine of its closest passage.
    pub(super) best: f32,
    /// Where that passage starts.
    pub(super) start: u32,
    /// The cosine of its opening passage, which tends to say what the whole is about.
    pub(super) opening: f32,
    /// Whether it matches even if it has none of the query's words.
    pub(super) is_close: bool,
}

/// A query as the model understood it.
struct Sense {
    probe: Probe,
    is_gibberish: bool,
}

impl Index {
    /// The affinity of each of `files` that has vectors.
    pub(super) fn affinities(
        &self,
        query: &Query,
        files: &[File<'_>],
    ) -> Result<(Vec<Option<Affinity>>, Meaning)> {
        let texts = || files.iter().filter_map(|file| Some(file.text()?.id));
        let count = texts().count();
        let none = || vec![None; files.len()];
        if count == 0 || query.terms.is_empty() {
            return Ok((none(), Meaning::Used));
        }
        let judged = self.interpret(query, texts(), |sense, vectors| {
            let mut affinities = sense.affinities(vectors, files);
            let bar = sense.bar(affinities.iter().flatten().map(|it| it.best));
            affinities.iter_mut().flatten().for_each(|it| it.is_close = it.best >= bar);
            affinities
        })?;
        Ok(match judged {
            Err(lack) => (none(), Meaning::Lacking(lack)),
            Ok(affinities) => match count - affinities.iter().flatten().count() {
                0 => (affinities, Meaning::Used),
                missing => (affinities, Meaning::Incomplete { missing }),
            },
        })
    }

    /// Where the passages of a text start that are close to `query`, with their cosines.
    pub(crate) fn close_passages(&self, query: &Query, text: TextId) -> Result<Vec<(usize, f32)>> {
        let passages = self.interpret(query, [text].into_iter(), |sense, vectors| {
            let judge = |it: Passage<'_>| (it.head.start.get() as usize, sense.probe.cosine(it));
            let passages = vectors.place(text).into_iter().flat_map(|it| vectors.passages(it));
            let mut passages: Vec<_> = passages.map(judge).collect();
            let bar = sense.bar(passages.iter().map(|(_, cosine)| *cosine));
            passages.retain(|(_, cosine)| *cosine >= bar);
            passages
        })?;
        Ok(passages.unwrap_or_default())
    }

    /// Embeds the query for `judge`, unless none of `texts` has vectors. Never downloads.
    fn interpret<T>(
        &self,
        query: &Query,
        mut texts: impl Iterator<Item = TextId>,
        judge: impl FnOnce(&Sense, &Vectors) -> T,
    ) -> Result<Result<T, Lack>> {
        let Some(settings) = &self.settings.embedding else { return Ok(Err(Lack::Disabled)) };
        let load = || -> Result<_, Halt> {
            let model = settings.cached_model().ok_or(Lack::NotDownloaded)?;
            let vectors = self.vectors(&model)?;
            let tokenizer = model.tokenizer().map_err(Lack::Model)?;
            let embedder = settings.embedder(model).with_priority(Priority::Interactive);
            Ok(Interpreter { embedder, tokenizer, vectors })
        };
        let work = |Interpreter { embedder, tokenizer, vectors }: &mut Interpreter| {
            vectors.refresh()?;
            if !texts.any(|text| vectors.has(text)) {
                return Err(Lack::NotEmbedded.into());
            }
            let vector = embedder.embed(&[&query.text]).map_err(Lack::Model)?.concat();
            let is_gibberish = is_gibberish(&query.text, tokenizer);
            Ok(judge(&Sense { probe: Probe::new(&vector), is_gibberish }, vectors))
        };
        match self.interpreter.with(settings.idle, load, work).flatten() {
            Ok(judged) => Ok(Ok(judged)),
            Err(Halt::Lack(lack)) => Ok(Err(lack)),
            Err(Halt::Failure(error)) => Err(error),
        }
    }
}

impl Sense {
    /// Goes through the vectors in the order of their places, since jumping from one to another
    /// takes longer than the arithmetic.
    fn affinities(&self, vectors: &Vectors, files: &[File<'_>]) -> Vec<Option<Affinity>> {
        let locate = |(at, file): (usize, &File<'_>)| Some((vectors.place(file.text()?.id)?, at));
        let mut places: Vec<_> = files.par_iter().enumerate().filter_map(locate).collect();
        places.par_sort_unstable();
        let judged: Vec<_> =
            places.par_iter().map(|&(place, at)| (at, self.affinity(vectors, place))).collect();
        let mut affinities = vec![None; files.len()];
        judged.into_iter().for_each(|(at, affinity)| affinities[at] = affinity);
        affinities
    }

    fn affinity(&self, vectors: &Vectors, place: Place) -> Option<Affinity> {
        let judge = |it: Passage<'_>| (self.probe.cosine(it), it.head.start.get());
        let mut passages = vectors.passages(place).map(judge);
        let first = passages.next()?;
        let (best, start) = passages.fold(first, |best, it| if it.0 > best.0 { it } else { best });
        Some(Affinity { best, start, opening: first.0, is_close: false })
    }

    /// Which of these cosines are close: those that reach the one returned.
    fn bar(&self, cosines: impl Iterator<Item = f32>) -> f32 {
        let closest = cosines.fold(0.0, f32::max);
        if self.is_gibberish || closest < CLOSE {
            f32::INFINITY
        } else {
            FAINT.max(closest - MARGIN)
        }
    }
}

/// Whether the model can only spell the text out, in tokens of a letter or two. It finds such a
/// text, a serial number say, close to any other jumble.
fn is_gibberish(text: &str, tokenizer: &Tokenizer) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let (bytes, tokens) = words.fold((0, 0), |(bytes, tokens), word| {
        (bytes + word.len(), tokens + tokenizer.ids(word).len())
    });
    tokens >= 4 && bytes * 2 < tokens * 5
}
