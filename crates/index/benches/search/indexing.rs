//! How soon words are searchable. Run it under `time` for the processor's share.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use jipsa_index::{Depth, Filters};

use crate::sets::Set;
use crate::{Result, file_name, open, update, write_files};

pub(crate) fn run(work: &Path) -> Result {
    let (files, home) = (work.join("files"), work.join("index"));
    write_files(&files, &Set::beir("scifact")?.documents)?;
    if home.exists() {
        fs::remove_dir_all(&home)?;
    }
    for run in ["first run", "second run"] {
        let started = Instant::now();
        let report = update(&open(&home), &files, Depth::Words)?;
        let (indexed, unchanged) = (report.indexed, report.unchanged);
        println!("{run}: {:.2?}, {indexed} indexed, {unchanged} unchanged", started.elapsed());
    }

    let index = open(&home);
    let _watch = index.watch()?;
    for word in ["aardwolf", "bandicoot", "capybara"] {
        let started = Instant::now();
        fs::write(files.join(file_name(0)), word)?;
        while index.search(word, &Filters::default(), 1)?.hits.is_empty() {
            thread::sleep(Duration::from_millis(20));
        }
        println!("a saved edit: found after {:.0?}", started.elapsed());
    }
    Ok(())
}
