use std::cmp::Reverse;
use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::{io, iter, panic, thread};

use jipsa_platform::worker::{next_request, reply};
use rten::ThreadPool;

use crate::encoder::Encoder;
use crate::protocol::{Failure, Reply, Setup};
use crate::{Priority, Result};

/// The most threads at work on one text. Its matrices are too small for more.
const LARGEST_TEAM: usize = 4;
/// Texts go through the model together up to this many tokens, so that the weights are fetched
/// from memory less often. More would not fit a core's cache.
const GROUP_TOKENS: usize = 256;

/// The worker's loop: answers an [`Embedder`](crate::Embedder) over standard input and output.
///
/// It returns when the input closes, as it does when the parent dies, even in mid-batch.
pub fn serve() -> io::Result<()> {
    let Some(setup) = next_request::<Setup>() else { return Ok(()) };
    if setup.priority == Priority::Background {
        // A sandbox may forbid this, which is no reason to leave files unindexed.
        jipsa_platform::priority::lower().ok();
    }
    let encoder = match Encoder::load(Path::new(&setup.folder)) {
        Ok(encoder) => encoder,
        Err(error) => return reply(&Reply::Err(error.into())),
    };
    reply(&Reply::Ok(Vec::new()))?;

    let (sender, batches) = mpsc::channel::<Vec<String>>();
    let listener =
        thread::spawn(move || iter::from_fn(next_request).all(|it| sender.send(it).is_ok()));
    for texts in batches {
        let vectors = embed_all(&encoder, &texts, || !listener.is_finished());
        if listener.is_finished() {
            break;
        }
        reply(&vectors.map_err(Failure::from))?;
    }
    Ok(())
}

/// Gives each core whole texts, for as long as the result is `wanted`.
///
/// That scales better than splitting one text's matrices. Only cores that have no text of their
/// own, as when a query comes alone, help with another's.
fn embed_all(
    encoder: &Encoder,
    texts: &[String],
    wanted: impl Fn() -> bool + Sync,
) -> Result<Vec<Vec<f32>>> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let tokens: Vec<_> = texts.iter().map(|text| encoder.tokens(text)).collect();
    let groups = groups(&tokens, cores);
    let teams = cores.min(groups.len());
    let next = AtomicUsize::new(0);
    let take_turns = || -> Result<Vec<_>> {
        let team = Arc::new(ThreadPool::with_num_threads((cores / teams).min(LARGEST_TEAM)));
        let mut vectors = Vec::new();
        while let Some(group) = groups.get(next.fetch_add(1, Ordering::Relaxed))
            && wanted()
        {
            let texts: Vec<_> = group.iter().map(|&index| &tokens[index][..]).collect();
            vectors.extend(iter::zip(group, encoder.embed(&texts, &team)?));
        }
        Ok(vectors)
    };
    let shares: Result<Vec<_>> = thread::scope(|scope| {
        let threads: Vec<_> = (0..teams).map(|_| scope.spawn(take_turns)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
            .collect()
    });
    let mut vectors: Vec<_> = shares?.into_iter().flatten().collect();
    vectors.sort_by_key(|(index, _)| *index);
    Ok(vectors.into_iter().map(|(_, vector)| vector).collect())
}

/// The indices of the texts that go together. The longest come first, and the groups shrink
/// towards the end, so that all cores finish at about the same time.
fn groups(texts: &[Vec<u32>], cores: usize) -> Vec<Vec<usize>> {
    let mut order: Vec<_> = (0..texts.len()).collect();
    order.sort_by_key(|&index| Reverse(texts[index].len()));
    let mut remaining: usize = texts.iter().map(Vec::len).sum();
    let (mut groups, mut room) = (Vec::<Vec<_>>::new(), 0);
    for index in order {
        let length = texts[index].len();
        match groups.last_mut() {
            Some(group) if length <= room => group.push(index),
            _ => {
                groups.push(vec![index]);
                room = GROUP_TOKENS.min(remaining / cores);
            }
        }
        room = room.saturating_sub(length);
        remaining -= length;
    }
    groups
}
