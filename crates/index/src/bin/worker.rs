//! Both workers, for this crate's tests. The product is its own worker.

use std::{env, io};

fn main() -> io::Result<()> {
    match env::args().nth(1).as_deref() {
        Some("extract") => jipsa_extract::serve(),
        Some("embed") => jipsa_embed::serve(),
        _ => Err(io::Error::other("usage: jipsa-index-worker extract|embed")),
    }
}
