//! Scans and pictures, whose text comes by OCR.
//!
//! Reading a file only notes which of its pages are pictures. They are recognized last of all and
//! one at a time, and each is [kept] by the file's content. From then on, reading the file
//! gives its whole text at once, wherever it has moved.

mod demand;
mod kept;
mod model;
mod page;
mod recognizer;

use std::path::Path;

use foldhash::HashSet;
use jipsa_extract::{Document, Findings, Format, Imagery};
use serde::{Deserialize, Serialize};

use self::kept::{Fingerprint, Kept, Page};
use self::model::ModelId;
pub use self::model::Ocr;
pub(crate) use self::recognizer::Recognizer;
use crate::store::Entry;
use crate::{Index, Result, Settings, Skip};

/// How far OCR has come with a file that needs it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scan {
    imagery: Imagery,
    /// How many of its pages are to be recognized.
    pages: u32,
    /// What its recognized pages are kept under, once there are any.
    fingerprint: Option<Fingerprint>,
    /// The model that has been through them all.
    finished_by: Option<ModelId>,
}

/// Joins what a file holds as text with what has been recognized of it.
#[derive(Clone)]
pub(crate) struct Scans {
    kept: Kept,
    most_pages: usize,
    is_on: bool,
    reads_photos: bool,
}

impl Scans {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            kept: Kept::new(settings.folder.join("recognized")),
            most_pages: settings.limits.pages as usize,
            is_on: settings.ocr.is_some(),
            reads_photos: settings.ocr.as_ref().is_some_and(|ocr| ocr.reads_photos),
        }
    }

    /// The file's text as the index is to have it.
    pub(crate) fn complete(
        &self,
        path: &Path,
        findings: Result<Findings, Skip>,
    ) -> (Result<Document, Skip>, Option<Scan>) {
        let passed_over = || Err(Skip::NoText("the picture is not read".into()));
        let mut findings = match findings {
            Ok(findings) if findings.pictured.is_empty() => {
                return (Ok(findings.document), None);
            }
            Ok(findings) => findings,
            Err(Skip::Unreadable(_)) if is_picture(path) => return (passed_over(), None),
            Err(reason) => return (Err(reason), None),
        };
        let is_wanted = |imagery| imagery == Imagery::Scan || self.reads_photos;
        let is_passed_over = findings.imagery == Imagery::Photo && !self.reads_photos;
        let fingerprint = if is_passed_over { None } else { self.kept.find(path) };
        if fingerprint.is_some_and(|it| self.kept.is_scan(it)) {
            findings.imagery = Imagery::Scan;
        }
        let Findings { imagery, .. } = findings;
        let pages = self.pages(&findings, fingerprint.filter(|_| is_wanted(imagery)));
        let mut models = pages.iter().map(|(_, page)| Some(page.as_ref()?.model));
        let finished_by =
            models.next().flatten().filter(|&it| models.all(|model| model == Some(it)));
        let scan = Scan { imagery, pages: pages.len() as u32, fingerprint, finished_by };

        let text = match join(findings, pages) {
            Err(Skip::Unrecognized) if is_picture(path) && (is_passed_over || !self.is_on) => {
                passed_over()
            }
            Err(Skip::Unrecognized) if !self.is_on => Err(switched_off()),
            text => text,
        };
        (text, Some(scan))
    }

    /// The pages to recognize, each with what is kept of it.
    fn pages(&self, findings: &Findings, key: Option<Fingerprint>) -> Vec<(u32, Option<Page>)> {
        let numbers = findings.pictured.iter().take(self.most_pages);
        numbers.map(|&number| (number, key.and_then(|key| self.kept.page(key, number)))).collect()
    }
}

impl Entry {
    /// Whether OCR has yet to go through all of the file.
    pub(crate) fn lacks_pages(&self) -> bool {
        self.scan.as_ref().is_some_and(|scan| scan.pages > 0 && scan.finished_by.is_none())
    }
}

impl Index {
    /// Deletes the recognized pages of files that have left the index.
    pub(crate) fn forget_recognized(&self) -> Result<()> {
        let snapshot = self.store.snapshot()?;
        if !self.may_sweep(&snapshot) {
            return Ok(());
        }
        // An entry learns its fingerprint only after the first page has been kept.
        let scans = snapshot
            .visible()
            .filter_map(|it| Some((it.stamp.size, it.scan.as_ref()?.fingerprint)));
        let known: HashSet<_> = scans.collect();
        let is_known =
            |it: Fingerprint| [Some(it), None].iter().any(|&own| known.contains(&(it.size, own)));
        Scans::new(&self.settings).kept.sweep(is_known);
        Ok(())
    }
}

pub(super) fn is_picture(path: &Path) -> bool {
    Format::of(path) == Some(Format::Picture)
}

/// The text with its recognized pages, and with a remark wherever pages will never be.
fn join(findings: Findings, pages: Vec<(u32, Option<Page>)>) -> Result<Document, Skip> {
    let Findings { mut document, pictured, .. } = findings;
    let (taken, mut is_unfinished, mut failures) = (pages.len(), false, Vec::new());
    for (number, page) in pages {
        match page.map(|page| page.text) {
            Some(Ok(section)) => section.into_iter().for_each(|it| document.add_recognized(it)),
            Some(Err(reason)) => failures.push((number, reason)),
            None => is_unfinished = true,
        }
    }
    let beyond = &pictured[taken..];
    let limit =
        format!("only the first {taken} of the file's {} scanned pages are read", pictured.len());
    if document.sections.is_empty() {
        return Err(match failures.pop() {
            _ if is_unfinished => Skip::Unrecognized,
            Some((_, reason)) => reason,
            None if beyond.is_empty() => Skip::NoText("OCR has found no text in it".into()),
            None => Skip::TooLarge(limit),
        });
    }
    for (number, reason) in failures {
        document
            .add_remark(number, &format!("this scanned page can't be read: {}", reason.detail()));
    }
    if let Some(&first) = beyond.first() {
        document.add_remark(first, &limit);
    }
    Ok(document)
}

fn switched_off() -> Skip {
    Skip::NoRecognizer("ocr_model = \"none\"".into())
}
