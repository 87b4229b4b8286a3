//! Prints how fast a model loads and embeds, and in how much memory.
//!
//! `cargo bench -p jipsa-embed [-- MODEL]`. The worker's figures come from `/proc`, so they are
//! given on Linux only.

#![allow(clippy::print_stdout)]

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, fs};

use jipsa_embed::{Cache, Embedder, Model, Priority, Source, prepare};

const PASSAGES: usize = 320;
const BATCH: usize = 32;
const QUERY: &str = "승인 프로세스에 대해 뭐라고 썼지?";
const PROSE: [&str; 2] = [
    "The committee reviewed the quarterly budget and asked each team to explain why travel \
     costs had doubled since spring, before it approved two new positions in customer support. ",
    "위원회는 분기 예산을 검토하고 봄 이후 출장비가 두 배로 늘어난 이유를 각 팀에 물은 뒤, \
     고객 지원 부서의 신규 채용 두 건을 승인했다. ",
];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let setting = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let source: Source = setting.map(|setting| setting.parse()).transpose()?.unwrap_or_default();
    let cache = Cache::from_env();
    let (model, time) = timed(|| prepare(&source, &cache, |_| {}));
    println!("{source}\nprepare                    {time:.1?}");
    latency(&source, &cache)?;
    throughput(model?)
}

fn latency(source: &Source, cache: &Cache) -> Result<()> {
    let (mut cold, mut warm) = (Vec::new(), Vec::new());
    for _ in 0..9 {
        let start = Instant::now();
        let model = Model::cached(source, cache).ok_or("the model is not cached")?;
        let mut embedder = embedder(model).with_priority(Priority::Interactive);
        embedder.embed(&[QUERY])?;
        cold.push(start.elapsed());
        let (vectors, time) = timed(|| embedder.embed(&[QUERY]));
        warm.push(vectors.map(|_| time)?);
    }
    println!("load and embed a query     {:.1?}", median(cold));
    println!("embed another              {:.1?}", median(warm));
    Ok(())
}

fn throughput(model: Model) -> Result<()> {
    let (tokenizer, time) = timed(|| model.tokenizer());
    let tokenizer = tokenizer?;
    println!("load the tokenizer         {time:.1?}");

    let text: String = PROSE.iter().cycle().take(20_000).copied().collect();
    let (ranges, time) = timed(|| tokenizer.passages(&text));
    println!("MB cut into passages per s {:.1}", text.len() as f64 / 1e6 / time.as_secs_f64());

    let passages: Vec<_> = ranges.into_iter().take(PASSAGES).map(|range| &text[range]).collect();
    let tokens = passages.iter().map(|text| tokenizer.ids(text).len()).sum::<usize>() as f64;
    let mut embedder = embedder(model);
    let start = Instant::now();
    for batch in passages.chunks(BATCH) {
        embedder.embed(batch)?;
    }
    println!("tokens per second          {:.0}", tokens / start.elapsed().as_secs_f64());
    if let Some((cpu_seconds, peak_kibibytes)) = embedder.worker_id().and_then(usage) {
        println!("tokens per CPU-second      {:.0}", tokens / cpu_seconds);
        println!("worker's peak memory       {:.0} MB", peak_kibibytes * 1024.0 / 1e6);
    }
    Ok(())
}

/// A process's processor time and peak memory.
fn usage(process: u32) -> Option<(f64, f64)> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: f64 = user_and_system.filter_map(|field| field.parse::<f64>().ok()).sum();
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let peak = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some((ticks / 100.0, peak))
}

fn embedder(model: Model) -> Embedder {
    Embedder::new(env!("CARGO_BIN_EXE_jipsa-embed-worker").into(), Vec::new(), model)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
