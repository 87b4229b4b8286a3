use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The files of the data set `scans` that have a known text, each with the file of that text.
pub const SCANS: [(&str, &str); 7] = [
    ("phototest.tif", "phototest.txt"),
    ("eurotext.tif", "eurotext.txt"),
    ("linn.pdf", "linn.txt"),
    ("jbig2.pdf", "linn.txt"),
    ("ccitt.pdf", "linn.txt"),
    ("skew.pdf", "linn.txt"),
    ("cardinal.pdf", "linn.txt"),
];

/// The share of the distinct words of `truth` that are in `text`.
pub fn share_of_words(truth: &str, text: &str) -> f64 {
    let words = |text: &str| -> BTreeSet<String> {
        let text = text.to_lowercase().replace('ﬁ', "fi").replace('ﬂ', "fl");
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        words.map(str::to_owned).collect()
    };
    let truth = words(truth);
    truth.intersection(&words(text)).count() as f64 / truth.len() as f64
}

/// One of the pictures that `generate_scans.py` has drawn.
pub fn drawn_scan(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../extract/tests/fixtures/scans").join(name)
}

/// The folder of one public data set, for a test that is marked [`needs_data`](crate::needs_data).
pub fn public_data(set: &str) -> PathBuf {
    let folder = crate::data_set(set);
    folder.unwrap_or_else(|| panic!("the data set `{set}` is absent from JIPSA_TEST_DATA"))
}
