//! Recognizing a file that somebody is waiting to read.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, Instant};

use jipsa_extract::{Document, Extractor, Findings, Recognition};

use super::kept::{Fingerprint, Page};
use super::{Scans, join, switched_off};
use crate::update::readers::examine;
use crate::{Index, Skip};

/// No page is begun after this long, as clients give up on a call after a minute.
const PATIENCE: Duration = Duration::from_secs(40);

impl Index {
    /// The text of a file with its pictured pages, photo or not. This never downloads the model.
    pub(crate) fn read_whole(&self, path: &Path, metadata: &Metadata) -> Result<Document, Skip> {
        let mut extractor = self.settings.extractor();
        let findings = examine(&mut extractor, path, metadata)?;
        if findings.pictured.is_empty() {
            return Ok(findings.document);
        }
        let scans = Scans::new(&self.settings);
        let key = Fingerprint::of(path)?;
        let mut pages = scans.pages(&findings, Some(key));
        let obstacle = self.recognize_missing(path, key, &mut pages, &mut extractor).err();
        finish(findings, pages, obstacle)
    }

    fn recognize_missing(
        &self,
        path: &Path,
        key: Fingerprint,
        pages: &mut [(u32, Option<Page>)],
        extractor: &mut Extractor,
    ) -> Result<(), Skip> {
        let mut missing = pages.iter_mut().filter(|(_, page)| page.is_none()).peekable();
        if missing.peek().is_none() {
            return Ok(());
        }
        let ocr = self.settings.ocr.as_ref().ok_or_else(switched_off)?;
        let model = ocr.cached_model().map_err(|error| match error {
            jipsa_downloads::Error::Offline { model, .. } => {
                format!("{model} has not been downloaded")
            }
            error => error.to_string(),
        });
        let model = &model.map_err(Skip::NoRecognizer)?;
        let how = Recognition { model, is_background: false, is_wanted: &|| true };
        let started = Instant::now();
        for (number, page) in missing.take_while(|_| started.elapsed() < PATIENCE) {
            let recognized = Page::new(extractor.recognize(path, *number, how), ocr.model_id())?;
            // A failure gets another try with more time, and a full disk doesn't withhold the text.
            if recognized.text.is_ok()
                && let Err(error) = Scans::new(&self.settings).kept.keep(key, *number, &recognized)
            {
                tracing::debug!(%error, "cannot keep a recognized page");
            }
            *page = Some(recognized);
        }
        Ok(())
    }
}

/// Says in the text which pages are still missing, and why.
fn finish(
    findings: Findings,
    pages: Vec<(u32, Option<Page>)>,
    obstacle: Option<Skip>,
) -> Result<Document, Skip> {
    let missing: Vec<_> = pages.iter().filter(|(_, page)| page.is_none()).map(|it| it.0).collect();
    let mut document = match (join(findings, pages), &obstacle) {
        (Err(Skip::Unrecognized), Some(obstacle)) => return Err(obstacle.clone()),
        (document, _) => document?,
    };
    if let Some(&first) = missing.first() {
        let cause =
            obstacle.as_ref().map_or("reading the file again goes on with them", Skip::detail);
        let count = missing.len();
        document.add_remark(
            first,
            &format!("scanned pages from here on that OCR has not read: {count}; {cause}"),
        );
    }
    Ok(document)
}
