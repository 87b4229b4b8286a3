//! Bringing the index up to date: names first, then words, then vectors.

mod embedding;
mod readers;
mod reading;
mod report;
mod survey;

use std::path::Path;
use std::time::Duration;

pub(crate) use self::embedding::{Encoder, Halt};
pub(crate) use self::readers::{Job, extract};
pub use self::report::{Progress, Report, Skipped};
use crate::scope::{Scope, resolve};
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
    /// With [`Depth::Full`] this downloads the model if need be, and has the watcher embed these
    /// folders from now on. If no model is to be had, the report says so.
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
        if depth == Depth::Full {
            self.roots.edit(|roots| {
                let covered = roots.iter_mut().filter(|root| scope.covers(&root.path));
                covered.for_each(|root| root.depth = depth);
                Ok(())
            })?;
        }

        let mut run = Run::new(self, cancel, &mut progress);
        self.store.ensure_sound(cancel)?;
        // A store that was made anew needs every folder, whichever was asked for.
        let needed = if self.store.is_whole() { &scope } else { &Scope::Everything };
        let mut survey = run.survey(needed, &mut |_| ())?;
        run.read(std::mem::take(&mut survey.jobs))?;
        let mut report = Report::new(survey, &*self.store.snapshot()?, &scope);

        if depth == Depth::Full {
            match run.embed(&scope, &mut report) {
                Ok(()) => {}
                Err(Halt::Lack(lack)) => report.lacking = Some(lack),
                Err(Halt::Failure(error)) => return Err(error),
            }
        }
        Ok(report)
    }

    /// Takes note of what has come, gone or changed in `folder`, or anywhere, and reads as much of
    /// it as a moment allows. For a question about the newest files when nobody may be watching.
    pub fn catch_up(&self, folder: Option<&Path>) -> Result<()> {
        if !self.store.is_whole() {
            // The next question rebuilds it all, if there is anything to index.
            return Ok(());
        }
        let scope = folder.map_or(Scope::Everything, |folder| Scope::below([resolve(folder)]));
        let (cancel, mut silence) = (Cancel::default(), |_| ());
        let mut run = Run::new(self, &cancel, &mut silence);
        let survey = run.survey(&scope, &mut |_| ())?;
        run.read_at_once(survey.jobs, MOMENT)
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

    fn embed(&mut self, scope: &Scope, report: &mut Report) -> Result<(), Halt> {
        self.check_vectors()?;
        let wanted = |path: &Path| scope.covers(path);
        let Some(mut encoder) = Encoder::prepare(self, &wanted)? else { return Ok(()) };
        let outcome = encoder.embed_all(self, &wanted);
        (report.embedded, report.tokens) = encoder.embedded();
        outcome?;
        // A text that left one folder may have moved to another, which only this scope has seen.
        if matches!(scope, Scope::Everything) {
            encoder.tidy(self)?;
        }
        Ok(())
    }
}
