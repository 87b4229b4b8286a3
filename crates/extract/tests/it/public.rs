use std::fs;

use jipsa_extract::Limits;

use crate::support::extractor;

#[jipsa_testkit::needs_data("documents")]
#[test]
fn every_public_document_gives_its_phrase_or_its_reason() {
    let folder = jipsa_testkit::public_data("documents");
    let manifest = fs::read_to_string(folder.join("manifest.tsv")).unwrap();
    let collapse = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut extractor = extractor(Limits::default());

    let mut failures = Vec::new();
    let rows: Vec<Vec<&str>> = manifest.lines().map(|line| line.split('\t').collect()).collect();
    assert!(rows.len() > 1, "the manifest is empty");
    for row in &rows[1..] {
        let (file, phrase, expect) = (row[0], row[4], row[6]);
        match (expect, extractor.extract(&folder.join(file))) {
            ("text", Ok(document)) if collapse(&document.text()).contains(&collapse(phrase)) => {}
            ("encrypted", Err(skip)) if skip.code() == "encrypted" => {}
            ("no-text", Err(skip)) if skip.code() == "no_text" && skip.detail().contains("OCR") => {
            }
            ("unchecked", Err(skip)) if skip.detail().contains("HWP 3") => {}
            (_, Ok(_)) => failures.push(format!("{file}: expected {expect} {phrase:?}")),
            (_, Err(skip)) => failures.push(format!("{file}: expected {expect}, got {skip}")),
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
