//! Recognizing a file that somebody is waiting to read.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, Instant};

use jipsa_extract::{Document, Extractor, Model, Recognition};

use super::kept::{Fingerprint, Page};
use super::page::{Original, Stop};
use super::{ModelId, Scans, join, switched_off};
use crate::scope::Scope;
use crate::store::Stamp;
use crate::update::readers::examine;
use crate::update::{Job, Run};
use crate::{Cancel, Index, Result, Skip};

/// No page is begun after this long, as clients give up on a call after a minute.
const PATIENCE: Duration = Duration::from_secs(40);

/// A file's text, with as many of its pictured pages as could be had.
pub(crate) struct Whole {
    pub(crate) document: Document,
    pub(crate) lacks_pages: bool,
    /// What has kept OCR from going on, unless that was only the time.
    pub(crate) obstacle: Option<Skip>,
}

impl Index {
    /// Reads a file with its pictured pages, photo or not, and gives the index what OCR has added.
    pub(crate) fn read_whole(&self, path: &Path, metadata: &Metadata) -> Result<Whole, Skip> {
        let mut extractor = self.settings.extractor();
        let findings = examine(&mut extractor, path, metadata)?;
        if findings.pictured.is_empty() {
            return Ok(Whole { document: findings.document, lacks_pages: false, obstacle: None });
        }
        let file = Original { path, stamp: metadata.into(), fingerprint: Fingerprint::of(path)? };
        let mut pages = Scans::new(&self.settings).pages(&findings, Some(file.fingerprint));
        let obstacle = match self.recognize_missing(file, &mut pages, &mut extractor) {
            Ok(()) => None,
            Err(Stop::Skip(reason)) => Some(reason),
            Err(Stop::Failure(error)) => Some(Skip::Unavailable(error.to_string())),
        };
        if pages.iter().any(|(_, page)| page.is_some())
            && let Err(error) = self.store_anew(path, file.stamp, &mut extractor)
        {
            tracing::debug!(%error, "cannot index");
        }
        let lacks_pages = pages.iter().any(|(_, page)| page.is_none());
        match (join(findings, pages), obstacle) {
            (Err(Skip::Unrecognized), Some(obstacle)) => Err(obstacle),
            (document, obstacle) => Ok(Whole { document: document?, lacks_pages, obstacle }),
        }
    }

    /// Why no page can be recognized now, if none can.
    pub(crate) fn ocr_obstacle(&self) -> Option<Skip> {
        self.model_at_hand().err()
    }

    /// This never downloads the model.
    fn model_at_hand(&self) -> Result<(Model, ModelId), Skip> {
        let ocr = self.settings.ocr.as_ref().ok_or_else(switched_off)?;
        let model = ocr.cached_model().map_err(|error| match error {
            jipsa_downloads::Error::Offline { model, .. } => {
                format!("{model} has not been downloaded")
            }
            error => error.to_string(),
        });
        Ok((model.map_err(Skip::NoRecognizer)?, ocr.model_id()))
    }

    fn recognize_missing(
        &self,
        file: Original<'_>,
        pages: &mut [(u32, Option<Page>)],
        extractor: &mut Extractor,
    ) -> Result<(), Stop> {
        let mut missing = pages.iter_mut().filter(|(_, page)| page.is_none()).peekable();
        if missing.peek().is_none() {
            return Ok(());
        }
        let (model, id) = self.model_at_hand()?;
        let how = Recognition { model: &model, is_background: false, is_wanted: &|| true };
        let (scans, started) = (Scans::new(&self.settings), Instant::now());
        for (number, page) in missing.take_while(|_| started.elapsed() < PATIENCE) {
            *page = Some(scans.recognize(extractor, file, *number, how, id)?);
        }
        Ok(())
    }

    fn store_anew(&self, path: &Path, stamp: Stamp, extractor: &mut Extractor) -> Result<()> {
        let (cancel, mut silence) = (Cancel::default(), |_| ());
        let mut run = Run::new(self, &cancel, &mut silence);
        // The index may not know of the file yet.
        run.survey(&Scope::below([path.to_owned()]), &mut |_| ())?;
        let job = Job { path: path.to_owned(), stamp, origin: None };
        run.commit_all(Vec::from_iter(job.run(self, extractor)))
    }
}
