use std::ffi::OsString;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use jipsa_extract::{Document, Extractor, Limits, Location, Skip};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub(crate) fn extractor(limits: Limits) -> Extractor {
    Extractor::new(env::current_exe().unwrap(), worker_args("worker"), limits)
}

/// Makes this binary run one ignored test. What the harness prints stands in for a noisy parser.
pub(crate) fn worker_args(test: &str) -> Vec<OsString> {
    ["--exact", test, "--ignored", "--nocapture"].map(OsString::from).into()
}

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub(crate) fn extract_fixture(name: &str) -> Result<Document, Skip> {
    extractor(Limits::default()).extract(&fixture(name))
}

/// Extracts a file of this name and content.
pub(crate) fn extract(name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<Document, Skip> {
    extract_within(Limits::default(), name, content)
}

pub(crate) fn extract_within(
    limits: Limits,
    name: impl AsRef<Path>,
    content: impl AsRef<[u8]>,
) -> Result<Document, Skip> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, content).unwrap();
    extractor(limits).extract(&path)
}

/// The location of the first section that holds `phrase`.
#[track_caller]
pub(crate) fn locate(document: &Document, phrase: &str) -> Option<Location> {
    let section = document.sections.iter().find(|section| section.text.contains(phrase));
    section.unwrap_or_else(|| panic!("no {phrase:?} in {document:#?}")).location.clone()
}

pub(crate) fn heading(text: &str) -> Option<Location> {
    Some(Location::Heading(text.into()))
}

pub(crate) fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(crate) fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}
