//! That a model could not be had or run, and why. It is kept in a file, since the process that
//! tried is seldom the one that is asked.

use std::fs;
use std::path::PathBuf;

use crate::update::Halt;
use crate::{Index, Lack};

impl Index {
    /// Why the last try with the model that is set failed, unless another try is under way.
    pub fn model_failure(&self) -> Option<String> {
        let source = self.settings.embedding.as_ref()?.source.to_string();
        let note = fs::read_to_string(self.setback_file()).ok()?;
        note.strip_prefix(&source)?.strip_prefix('\n').map(String::from)
    }

    /// Makes one try with the model, and takes note of how it failed.
    pub(crate) fn trying_model(&self, work: impl FnOnce() -> Result<(), Halt>) -> Result<(), Halt> {
        let Some(embedding) = &self.settings.embedding else { return work() };
        // There usually is none.
        _ = fs::remove_file(self.setback_file());
        let outcome = work();
        if let Err(Halt::Lack(Lack::Model(failure))) = &outcome
            && let Err(cause) =
                fs::write(self.setback_file(), format!("{}\n{failure}", embedding.source))
        {
            tracing::debug!(%cause, "cannot note the model's failure");
        }
        outcome
    }

    /// Whether the last try with the model for OCR failed.
    pub(crate) fn has_ocr_failed(&self) -> bool {
        self.ocr_setback_file().exists()
    }

    /// Takes note of how a try with the model for OCR has gone.
    pub(crate) fn note_ocr(&self, has_run: bool) {
        if has_run {
            _ = fs::remove_file(self.ocr_setback_file());
        } else if let Err(cause) = fs::write(self.ocr_setback_file(), "") {
            tracing::debug!(%cause, "cannot note the model's failure");
        }
    }

    fn ocr_setback_file(&self) -> PathBuf {
        self.settings.folder.join("ocr-setback")
    }

    fn setback_file(&self) -> PathBuf {
        self.settings.folder.join("setback")
    }
}
