//! The extractor with a real worker process, which is this binary running [`worker`].

#![allow(clippy::expect_used, clippy::unwrap_used)]

mod formats;
mod isolation;
mod limits;
mod mail;
mod pdf;
mod public;
mod samples;
mod support;
mod text;

#[test]
#[ignore = "the worker that the other tests start"]
fn worker() {
    jipsa_extract::serve().unwrap();
}
