//! The extractor with a real worker process, which is this binary running [`worker`].

#![allow(clippy::expect_used, clippy::unwrap_used)]

mod formats;
mod hangul;
mod isolation;
mod limits;
mod mail;
mod misreads;
mod numbering;
mod packages;
mod pdf;
mod public;
mod samples;
mod scans;
mod sheets;
mod styles;
mod support;
mod tables;
mod text;

#[test]
#[ignore = "the worker that the other tests start"]
fn worker() {
    jipsa_extract::serve().unwrap();
}
