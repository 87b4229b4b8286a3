//! Measures the index through its public search, with one file for each document.
//!
//! `cargo bench -p jipsa-index --bench search -- COMMAND WORK_FOLDER`
//!
//! - `ranking [SET…]`: nDCG@10 on public sets. The work folder keeps their files and indexes, so
//!   that embedding is paid for once.
//! - `indexing`: the time to make SciFact searchable by word, to find nothing changed, and to find
//!   a saved edit.
//! - `latency [PASSAGES]`: warm search and name search, by default over 100,000 passages.

#![allow(clippy::print_stdout, clippy::print_stderr)]

mod indexing;
mod latency;
mod ranking;
mod sets;

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use jipsa_embed::{Cache, Source};
use jipsa_index::{Cancel, Depth, Embedding, Index, Report, Settings, Worker};

type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

fn main() -> Result {
    let args: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["ranking", work, ref sets @ ..] => ranking::run(Path::new(work), sets),
        ["indexing", work] => indexing::run(&Path::new(work).join("indexing")),
        ["latency", work] => latency::run(Path::new(work), 100_000),
        ["latency", work, passages] => latency::run(Path::new(work), passages.parse()?),
        _ => {
            eprintln!("usage: ranking WORK [SET…] | indexing WORK | latency WORK [PASSAGES]");
            Ok(())
        }
    }
}

/// Opens the index kept in `folder`, with the default model.
fn open(folder: &Path) -> Index {
    let worker = |job: &str| Worker {
        program: env!("CARGO_BIN_EXE_jipsa-index-worker").into(),
        args: vec![job.into()],
    };
    Index::open(Settings {
        folder: folder.to_owned(),
        private: Vec::new(),
        extractor: worker("extract"),
        limits: jipsa_extract::Limits::default(),
        embedding: Some(Embedding {
            worker: worker("embed"),
            source: Source::default(),
            cache: Cache::from_env(),
            idle: Duration::from_secs(60),
        }),
    })
}

/// Indexes `folder`, and fails if the model is lacking.
fn update(index: &Index, folder: &Path, depth: Depth) -> Result<Report> {
    index.add_folder(folder, depth)?;
    let mut report = index.update(Some(folder), depth, &Cancel::default(), |_| ())?;
    report.lacking.take().map_or(Ok(report), |lack| Err(lack.into()))
}

/// Writes each text to a file, unless an earlier run has. The names give no word away.
fn write_files(folder: &Path, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result {
    fs::create_dir_all(folder)?;
    for (number, text) in texts.into_iter().enumerate() {
        let path = folder.join(file_name(number));
        if fs::read_to_string(&path).ok().as_deref() != Some(text.as_ref()) {
            fs::write(path, text.as_ref())?;
        }
    }
    Ok(())
}

fn file_name(number: usize) -> String {
    format!("{number:07}.txt")
}
