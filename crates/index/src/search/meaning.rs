//! How close each text is to a query in meaning.

use jipsa_embed::{Embedder, Priority};

use super::{Meaning, Query};
use crate::store::{File, TextId};
use crate::update::Halt;
use crate::vectors::{Probe, Vectors};
use crate::{Index, Lack, Result};

/// The model that queries are put to, and the vectors that they are held against. It has a worker
/// of its own, so that no query waits behind the backlog.
pub(crate) struct Interpreter {
    embedder: Embedder,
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
}

impl Index {
    /// The affinity of each of `files` that has vectors.
    pub(super) fn affinities(
        &self,
        query: &Query,
        files: &[File<'_>],
    ) -> Result<(Vec<Option<Affinity>>, Meaning)> {
        let texts = || files.iter().map(|file| file.text().map(|text| text.id));
        let count = texts().flatten().count();
        let none = || vec![None; files.len()];
        if count == 0 || query.terms.is_empty() {
            return Ok((none(), Meaning::Used));
        }
        let judged = self.interpret(query, texts().flatten(), |probe, vectors| {
            texts().map(|text| affinity(probe, vectors, text?)).collect::<Vec<_>>()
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
        let passages = self.interpret(query, [text].into_iter(), |probe, vectors| {
            let passages = vectors.passages(text);
            let judged = passages.map(|it| (it.head.start.get() as usize, probe.cosine(it)));
            judged.filter(|(_, cosine)| *cosine >= super::rank::CLOSE).collect()
        })?;
        Ok(passages.unwrap_or_default())
    }

    /// Embeds the query for `judge`, unless none of `texts` has vectors. Never downloads.
    fn interpret<T>(
        &self,
        query: &Query,
        mut texts: impl Iterator<Item = TextId>,
        judge: impl FnOnce(&Probe, &Vectors) -> T,
    ) -> Result<Result<T, Lack>> {
        let Some(settings) = &self.settings.embedding else { return Ok(Err(Lack::Disabled)) };
        let load = || -> Result<_, Halt> {
            let model = settings.cached_model().ok_or(Lack::NotDownloaded)?;
            let vectors = self.vectors(&model)?;
            let embedder = settings.embedder(model).with_priority(Priority::Interactive);
            Ok(Interpreter { embedder, vectors })
        };
        let work = |Interpreter { embedder, vectors }: &mut Interpreter| {
            vectors.refresh()?;
            if !texts.any(|text| vectors.has(text)) {
                return Err(Lack::NotEmbedded.into());
            }
            let vector = embedder.embed(&[&query.text]).map_err(Lack::Model)?.concat();
            Ok(judge(&Probe::new(&vector), vectors))
        };
        match self.interpreter.with(settings.idle, load, work).flatten() {
            Ok(judged) => Ok(Ok(judged)),
            Err(Halt::Lack(lack)) => Ok(Err(lack)),
            Err(Halt::Failure(error)) => Err(error),
        }
    }
}

fn affinity(probe: &Probe, vectors: &Vectors, text: TextId) -> Option<Affinity> {
    let mut passages = vectors.passages(text).map(|it| (probe.cosine(it), it.head.start.get()));
    let first = passages.next()?;
    let (best, start) = passages.fold(first, |best, it| if it.0 > best.0 { it } else { best });
    Some(Affinity { best, start, opening: first.0 })
}
