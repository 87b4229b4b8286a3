//! The last step: recognize the pages that are pictures.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use jipsa_extract::{Extractor, Imagery, Model, Recognition};

use super::kept::{Fingerprint, Page};
use super::page::{Original, Stop, check, retrying};
use super::{Ocr, Scan, Scans};
use crate::store::{Entry, Snapshot, Stamp, State};
use crate::turns::Duty;
use crate::update::readers::Reading;
use crate::update::{Job, Progress, Run};
use crate::{Index, Result, Skip};

/// No page is begun after this long. Other work then gets its turn, and new files go first again.
const STINT: Duration = Duration::from_secs(2);
/// A file with more pages than this waits for the shorter ones.
const LONG: u32 = 10;

/// Which files are to be recognized.
type Wanted<'a> = &'a dyn Fn(&Path) -> bool;

/// Works off the scans. It fetches the model when the first page calls for it.
pub(crate) struct Recognizer {
    scans: Scans,
    /// Has the model, and a low priority.
    worker: Extractor,
    /// Has the usual priority, since its time limit is meant for that.
    reader: Extractor,
    /// The model, or why there is none.
    model: Option<Result<Model, Skip>>,
    /// The files that have been begun.
    begun: HashMap<(PathBuf, Stamp), Begun>,
    /// The files for which all that can be done has been.
    passed: HashSet<(PathBuf, Stamp)>,
    pages: usize,
}

struct Begun {
    fingerprint: Fingerprint,
    /// The pages that are left, the last first.
    pages: Vec<u32>,
}

impl Recognizer {
    pub(crate) fn new(index: &Index) -> Self {
        Self {
            scans: Scans::new(&index.settings),
            worker: index.settings.extractor(),
            reader: index.settings.extractor(),
            model: None,
            begun: HashMap::default(),
            passed: HashSet::default(),
            pages: 0,
        }
    }

    /// How many pages it has recognized.
    pub(crate) fn pages(&self) -> usize {
        self.pages
    }

    /// Why the model could not be had or run, if it was needed.
    pub(crate) fn lack(&self) -> Option<&Skip> {
        self.model.as_ref()?.as_ref().err()
    }

    /// Gives the workers' memory back.
    pub(crate) fn rest(&mut self) {
        self.worker.rest();
        self.reader.rest();
    }

    /// How many pages are waiting.
    pub(crate) fn left(&self, run: &Run<'_>, wanted: Wanted<'_>) -> Result<usize> {
        let snapshot = run.index.store.snapshot()?;
        let left = |(entry, scan): (&Entry, Scan)| {
            self.begun.get(&key(entry)).map_or(scan.pages as usize, |it| it.pages.len()).max(1)
        };
        Ok(self.queue(run, &snapshot, wanted).into_iter().map(left).sum())
    }

    /// Recognizes until no wanted page is waiting. Returns whether any was.
    pub(in crate::update) fn finish(
        &mut self,
        run: &mut Run<'_>,
        wanted: Wanted<'_>,
    ) -> Result<bool> {
        let mut total = 0;
        while let left @ 1.. = self.left(run, wanted)? {
            total = left.max(total);
            (run.progress)(Progress::Recognizing { done: total - left, total });
            self.stint(run, wanted)?;
        }
        if total > 0 {
            (run.progress)(Progress::Recognizing { done: total, total });
        }
        Ok(total > 0)
    }

    /// Works for a moment, and commits the text that has come of it.
    pub(crate) fn stint(&mut self, run: &mut Run<'_>, wanted: Wanted<'_>) -> Result<()> {
        let _turn = run.index.turns.take(Duty::Recognize, run.cancel)?;
        let (snapshot, end) = (run.index.store.snapshot()?, Instant::now() + STINT);
        let mut readings = Vec::new();
        let mut outcome = Ok(());
        for (entry, scan) in self.queue(run, &snapshot, wanted) {
            match self.advance(run, entry, scan) {
                Ok(reading) => readings.extend(reading),
                Err(Stop::Skip(reason)) => {
                    self.passed.insert(key(entry));
                    readings.extend(self.excuse(entry, scan, reason));
                }
                Err(Stop::Failure(error)) => outcome = Err(error),
            }
            let is_midway = !self.passed.contains(&key(entry));
            if outcome.is_err() || is_midway || Instant::now() >= end {
                break;
            }
        }
        if let Some(model) = &self.model {
            run.index.note_ocr(model.is_ok());
        }
        run.commit_all(readings)?;
        outcome
    }

    /// Forgets the files that it has been through, and the pages of those that have left the index.
    pub(crate) fn tidy(&mut self, index: &Index) -> Result<()> {
        (self.begun, self.passed) = Default::default();
        index.forget_recognized()
    }

    /// Scans before photos, short files before long ones, and the newest first.
    fn queue<'a>(
        &self,
        run: &Run<'_>,
        snapshot: &'a Snapshot,
        wanted: Wanted<'_>,
    ) -> Vec<(&'a Entry, Scan)> {
        let ocr = run.index.settings.ocr.as_ref();
        let scans =
            snapshot.visible().filter_map(|file| Some((file.entry(), *file.scan.as_deref()?)));
        let mut queue: Vec<_> = scans
            .filter(|&(entry, scan)| due(scan, ocr).is_some() || self.is_called_off(entry, scan))
            .filter(|(entry, _)| entry.is_current(entry.stamp) && wanted(&entry.path))
            .filter(|(entry, _)| !self.passed.contains(&key(entry)))
            .collect();
        queue.sort_by_key(|(entry, scan)| {
            (scan.imagery == Imagery::Photo, scan.pages > LONG, Reverse(entry.stamp.modified))
        });
        queue
    }

    /// Whether the entry has, or is waiting for, a text that the settings no longer ask for.
    fn is_called_off(&self, entry: &Entry, scan: Scan) -> bool {
        let is_unwanted = scan.imagery != Imagery::Scan && !self.scans.reads_photos;
        match &entry.state {
            State::Text(_) => is_unwanted,
            State::Skipped(reason) => match **reason {
                Skip::Unrecognized => is_unwanted || !self.scans.is_on,
                Skip::NoRecognizer(_) => is_unwanted,
                _ => false,
            },
            _ => false,
        }
    }

    /// Takes one step with a file, and gives what the index is to hold of it now, if that is news.
    fn advance(
        &mut self,
        run: &mut Run<'_>,
        entry: &Entry,
        scan: Scan,
    ) -> Result<Option<Reading>, Stop> {
        check(&entry.path, entry.stamp)?;
        if let Some(ocr) = due(scan, run.index.settings.ocr.as_ref()) {
            if scan.imagery == Imagery::Unknown
                && !ocr.reads_photos
                && self.is_photo(run, entry, ocr)?
            {
                self.passed.insert(key(entry));
                let scan = Scan { imagery: Imagery::Photo, finished_by: None, ..scan };
                return Ok(Some(restated(entry, scan, State::NameOnly)));
            }
            if let left @ 1.. = self.recognize_next(run, entry, ocr)? {
                // Each commit has the whole text embedded anew, so they come ever more seldom.
                let is_due = (scan.pages as usize).saturating_sub(left).is_power_of_two();
                return Ok(is_due.then(|| self.read(run, entry)).flatten());
            }
        }
        self.begun.remove(&key(entry));
        self.passed.insert(key(entry));
        Ok(self.read(run, entry))
    }

    fn is_photo(&mut self, run: &Run<'_>, entry: &Entry, ocr: &Ocr) -> Result<bool, Stop> {
        let verdict = retrying(|| self.worker.judge(&entry.path, &|| !run.cancel.is_cancelled()));
        run.cancel.check()?;
        if verdict == Ok(Imagery::Photo) {
            return Ok(true);
        }
        let fingerprint = Fingerprint::of(&entry.path)?;
        check(&entry.path, entry.stamp)?;
        if let Err(reason) = verdict {
            self.scans.kept.keep(fingerprint, 1, &Page::new(Err(reason), ocr.model_id())?)?;
        }
        self.scans.kept.mark_scan(fingerprint)?;
        Ok(false)
    }

    /// Recognizes the first page that this model hasn't, and returns how many are left.
    fn recognize_next(
        &mut self,
        run: &mut Run<'_>,
        entry: &Entry,
        ocr: &Ocr,
    ) -> Result<usize, Stop> {
        if let Some(lack) = self.lack() {
            return Err(lack.clone().into());
        }
        let mut file = self.begun.remove(&key(entry)).map_or_else(|| self.begin(entry), Ok)?;
        // Another process may be at work on it too.
        let kept = &self.scans.kept;
        file.pages.retain(|&it| {
            kept.page(file.fingerprint, it).is_none_or(|it| it.model != ocr.model_id())
        });
        if let Some(number) = file.pages.pop() {
            let model = self.model(run, ocr)?;
            let is_wanted = &|| !run.cancel.is_cancelled();
            let how = Recognition { model: &model, is_background: true, is_wanted };
            let original =
                Original { path: &entry.path, stamp: entry.stamp, fingerprint: file.fingerprint };
            let page =
                self.scans.recognize(&mut self.worker, original, number, how, ocr.model_id());
            if let Err(Stop::Skip(lack @ Skip::NoRecognizer(_))) = &page {
                self.model = Some(Err(lack.clone()));
            }
            run.cancel.check()?;
            page?;
            if entry.scan.as_ref().is_some_and(|scan| scan.imagery == Imagery::Scan) {
                // Its name may be all that says so, and may change.
                self.scans.kept.mark_scan(file.fingerprint)?;
            }
            self.pages += 1;
        }
        let left = file.pages.len();
        self.begun.insert(key(entry), file);
        Ok(left)
    }

    fn begin(&mut self, entry: &Entry) -> Result<Begun, Skip> {
        let pictured = self.reader.examine(&entry.path, entry.stamp.size)?.pictured;
        let pages = pictured.into_iter().take(self.scans.most_pages).rev().collect();
        Ok(Begun { fingerprint: Fingerprint::of(&entry.path)?, pages })
    }

    fn model(&mut self, run: &mut Run<'_>, ocr: &Ocr) -> Result<Model, Stop> {
        let model = match &self.model {
            Some(model) => model,
            None => {
                let ocr = ocr.clone();
                let model =
                    run.download(Progress::OcrModel, move |steps| ocr.fetch_model(steps))?;
                self.model.insert(model.map_err(|cause| Skip::NoRecognizer(cause.to_string())))
            }
        };
        Ok(model.clone()?)
    }

    fn read(&mut self, run: &Run<'_>, entry: &Entry) -> Option<Reading> {
        let job = Job { path: entry.path.clone(), stamp: entry.stamp, origin: None };
        job.run(run.index, &mut self.reader)
    }

    /// The entry of a file that has no text for want of the model, with that as its reason.
    fn excuse(&self, entry: &Entry, scan: Scan, reason: Skip) -> Option<Reading> {
        // Unless photos are read, only a scan has come so far as to need the model.
        let imagery = if self.scans.reads_photos { scan.imagery } else { Imagery::Scan };
        (matches!(reason, Skip::NoRecognizer(_)) && entry.text().is_none())
            .then(|| restated(entry, Scan { imagery, ..scan }, State::skipped(reason)))
    }
}

/// The settings by which a file is yet to be judged or recognized, if it is.
fn due(scan: Scan, ocr: Option<&Ocr>) -> Option<&Ocr> {
    ocr.filter(|ocr| match scan.imagery {
        Imagery::Photo if !ocr.reads_photos => false,
        Imagery::Unknown if !ocr.reads_photos => true,
        _ => scan.finished_by.is_none_or(|model| model != ocr.model_id()),
    })
}

fn key(entry: &Entry) -> (PathBuf, Stamp) {
    (entry.path.clone(), entry.stamp)
}

fn restated(entry: &Entry, scan: Scan, state: State) -> Reading {
    let mut entry = entry.clone();
    (entry.scan, entry.state) = (Some(scan.into()), state);
    Reading { entry, body: None }
}
