//! Bringing the index up to date: names first, then words, then vectors, and scans last.

mod differences;
mod download;
mod embedding;
mod glance;
mod growth;
mod outdated;
mod pace;
mod readers;
mod reading;
mod report;
mod scans;
mod survey;

use std::path::Path;
use std::time::Duration;

pub use self::embedding::Pass;
pub(crate) use self::embedding::{Encoder, Halt, Left};
pub use self::glance::Listed;
pub(crate) use self::outdated::renewable;
pub(crate) use self::pace::Pace;
pub(crate) use self::readers::Job;
pub use self::report::{Progress, Report};
pub use self::scans::Ocr;
pub(crate) use self::scans::{Recognizer, Scan};
use crate::scope::{Scope, resolve};
use crate::turns::Duty;
use crate::{Cancel, Depth, Error, Index, Result};

const MOMENT: Duration = Duration::from_millis(500);

/// One caller's work on the index: who may stop it, and who hears how it goes.
pub(crate) struct Run<'a> {
    index: &'a Index,
    cancel: &'a Cancel,
    progress: &'a mut dyn FnMut(Progress),
}

impl Index {
    /// Brings all indexed folders up to date, or only `folders` if there are any. They may be
    /// inside indexed ones. Other processes may be doing the same; the work is then shared.
    ///
    /// With [`Depth::Full`] this also makes vectors and recognizes scans, downloads their models if
    /// need be, and has the watcher do so from now on. If a model is not to be had, the report says so.
    pub fn update<'a>(
        &self,
        folders: impl IntoIterator<Item = &'a Path>,
        depth: Depth,
        cancel: &Cancel,
        mut progress: impl FnMut(Progress),
    ) -> Result<Report> {
        let roots = self.roots.load()?;
        let folders: Vec<_> = folders.into_iter().map(resolve).collect();
        if let Some(folder) = folders.iter().find(|folder| roots.owner(folder).is_none()) {
            return Err(Error::Outside(folder.clone()));
        }
        let scope = if folders.is_empty() { Scope::Everything } else { Scope::below(folders) };
        let report = Run::new(self, cancel, &mut progress).update(&scope, depth);
        report.map_err(|error| self.disk.explain(error))
    }

    /// Takes note of what has come, gone or changed in `folder`, or anywhere, and reads as much of
    /// it as a moment allows. For a question about the newest files when nobody may be watching.
    ///
    /// That can be answered in spite of a [blockage](Self::blockage), which is no error here.
    pub fn catch_up(&self, folder: Option<&Path>) -> Result<()> {
        if !self.store.is_whole() {
            // The next question rebuilds it all, if there is anything to index.
            return Ok(());
        }
        let scope = Scope::of(folder);
        let (cancel, mut silence) = (Cancel::default(), |_| ());
        let mut run = Run::new(self, &cancel, &mut silence);
        let survey = run.survey(&scope, &mut |_| ());
        let outcome = survey.and_then(|survey| run.read_at_once(survey.jobs, MOMENT));
        match outcome.map_err(|error| self.disk.explain(error)) {
            Err(Error::Blocked(_)) => Ok(()),
            outcome => outcome,
        }
    }

    /// Rebuilds names and words if they are missing or damaged. Vectors outlive that.
    pub(crate) fn restore(&self) -> Result<()> {
        let (cancel, mut silence) = (Cancel::default(), |_| ());
        self.store.ensure_sound(&cancel)?;
        if self.store.is_whole() {
            return Ok(());
        }
        let mut run = Run::new(self, &cancel, &mut silence);
        let survey = run.survey(&Scope::Everything, &mut |_| ())?;
        run.read(survey.jobs)
    }
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        index: &'a Index,
        cancel: &'a Cancel,
        progress: &'a mut dyn FnMut(Progress),
    ) -> Self {
        Self { index, cancel, progress }
    }

    fn update(&mut self, scope: &Scope, depth: Depth) -> Result<Report> {
        let Index { roots, store, turns, unfinished, .. } = self.index;
        roots.edit(|roots| {
            for root in roots.folders.iter_mut().filter(|root| scope.covers(&root.path)) {
                root.depth = root.depth.max(depth);
                // A watcher makes up for whatever this run leaves undone.
                if !turns.is_at_work(Duty::Watch) {
                    unfinished.insert(&root.path)?;
                }
            }
            Ok(())
        })?;
        store.ensure_sound(self.cancel)?;
        // A store that was made anew needs every folder, whichever was asked for.
        let needed = if store.is_whole() { scope } else { &Scope::Everything };
        let mut survey = self.survey(needed, &mut |_| ())?;
        self.read(std::mem::take(&mut survey.jobs))?;
        let mut slow = Report::default();
        if depth == Depth::Full {
            self.try_embedding(scope, &mut slow)?;
            if self.recognize(scope, &mut slow)? && slow.lacking.is_none() {
                self.try_embedding(scope, &mut slow)?;
            }
        }
        let Report { embedded, tokens, lacking, recognized, ocr_lacking, .. } = slow;
        let files = Report::new(survey, &*store.snapshot()?, scope);
        Ok(Report { embedded, tokens, lacking, recognized, ocr_lacking, ..files })
    }

    /// Returns whether there were scans to see to.
    fn recognize(&mut self, scope: &Scope, report: &mut Report) -> Result<bool> {
        let mut recognizer = Recognizer::new(self.index);
        let has_worked = recognizer.finish(self, &|path| scope.covers(path))?;
        report.recognized = recognizer.pages();
        report.ocr_lacking = recognizer.lack().map(|lack| lack.detail().to_owned());
        // As with vectors, only this scope has seen where a file may have moved.
        if matches!(scope, Scope::Everything) {
            recognizer.tidy(self.index)?;
        }
        Ok(has_worked)
    }

    fn try_embedding(&mut self, scope: &Scope, report: &mut Report) -> Result<()> {
        let index = self.index;
        match index.trying_model(|| self.embed(scope, report)) {
            Ok(()) => {}
            Err(Halt::Lack(lack)) => report.lacking = Some(lack),
            Err(Halt::Failure(error)) => return Err(error),
        }
        Ok(())
    }

    fn embed(&mut self, scope: &Scope, report: &mut Report) -> Result<(), Halt> {
        self.check_vectors()?;
        let wanted = |path: &Path| scope.covers(path);
        let Some(mut encoder) = Encoder::prepare(self, &wanted)? else { return Ok(()) };
        let outcome = encoder.embed_all(self, &wanted);
        let (passages, tokens) = encoder.embedded();
        report.embedded += passages;
        report.tokens += tokens;
        outcome?;
        // A text that left one folder may have moved to another, which only this scope has seen.
        if matches!(scope, Scope::Everything) {
            encoder.tidy(self)?;
        }
        Ok(())
    }
}
