use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::{io, iter, panic, thread};

use rten::ThreadPool;

use crate::encoder::Encoder;
use crate::protocol::{self, Failure, Reply, Setup};
use crate::{Priority, Result};

/// The most threads at work on one text. Its matrices are too small for more.
const LARGEST_TEAM: usize = 4;

/// The worker's loop: answers an [`Embedder`](crate::Embedder) over standard input and output.
///
/// It returns when the input closes, as it does when the parent dies, even in mid-batch.
pub fn serve() -> io::Result<()> {
    let mut output = io::stdout().lock();
    let Some(setup) = protocol::receive::<Setup>(&mut io::stdin().lock())? else { return Ok(()) };
    if setup.priority == Priority::Background {
        // A sandbox may forbid this, which is no reason to leave files unindexed.
        jipsa_platform::priority::lower().ok();
    }
    let encoder = match Encoder::load(Path::new(&setup.folder)) {
        Ok(encoder) => encoder,
        Err(error) => return protocol::send(&mut output, &Reply::<()>::Err(error.into())),
    };
    protocol::send(&mut output, &Reply::Ok(()))?;

    let (sender, batches) = mpsc::channel::<Vec<String>>();
    let listener = thread::spawn(move || {
        while let Some(texts) = protocol::receive(&mut io::stdin().lock())? {
            sender.send(texts).map_err(io::Error::other)?;
        }
        Ok(())
    });
    for texts in batches {
        let vectors = embed_all(&encoder, &texts, || !listener.is_finished());
        if listener.is_finished() {
            break;
        }
        protocol::send(&mut output, &vectors.map_err(Failure::from))?;
    }
    listener.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// Gives each core whole texts, for as long as the result is `wanted`.
///
/// That scales better than splitting one text's matrices, and with no padding and no shared
/// quantization range, a text's vector cannot depend on its neighbours. Only cores that have no
/// text of their own, as when a query comes alone, help with another's.
fn embed_all(
    encoder: &Encoder,
    texts: &[String],
    wanted: impl Fn() -> bool + Sync,
) -> Result<Vec<Vec<f32>>> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let teams = cores.min(texts.len());
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let team = Arc::new(ThreadPool::with_num_threads((cores / teams).min(LARGEST_TEAM)));
        iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&index| index < texts.len() && wanted())
            .map(|index| (index, encoder.embed(&texts[index], &team)))
            .collect::<Vec<_>>()
    };
    let mut vectors: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = (0..teams).map(|_| scope.spawn(take_turns)).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
            .collect()
    });
    vectors.sort_by_key(|(index, _)| *index);
    vectors.into_iter().map(|(_, vector)| vector).collect()
}
