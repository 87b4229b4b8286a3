//! What an update is doing, in words.

use jipsa_index::{ModelProgress, Pass, Progress};
use jipsa_messages::{Lang, Message, message};

/// One stage of an update, and how far it has come.
pub struct Stage {
    pub label: Message,
    pub done: u64,
    /// Zero if it isn't known.
    pub total: u64,
}

impl From<&Progress> for Stage {
    fn from(progress: &Progress) -> Self {
        let (label, done, total) = match *progress {
            Progress::Crawling { found } => (message!("stage_crawling"), found as u64, 0),
            Progress::Reading { done, total } => {
                (message!("stage_reading"), done as u64, total as u64)
            }
            Progress::Model(ModelProgress::Waiting) => (message!("stage_waiting"), 0, 0),
            Progress::Model(ModelProgress::Downloading { file, done, total }) => {
                (message!("stage_downloading", file = file), done, total)
            }
            Progress::Model(ModelProgress::Converting) => (message!("stage_converting"), 0, 0),
            Progress::Embedding { pass: Pass::Openings, done, total } => {
                (message!("stage_embedding"), done as u64, total as u64)
            }
            Progress::Embedding { pass: Pass::Rest, done, total } => {
                (message!("stage_deepening"), done as u64, total as u64)
            }
            Progress::OcrModel(ModelProgress::Downloading { done, total, .. }) => {
                (message!("stage_ocr_model"), done, total)
            }
            Progress::OcrModel(_) => (message!("stage_ocr_model"), 0, 0),
            Progress::Recognizing { done, total } => {
                (message!("stage_recognizing"), done as u64, total as u64)
            }
        };
        Self { label, done, total }
    }
}

impl Stage {
    pub(crate) fn text(&self, lang: Lang) -> String {
        let label = self.label.render(lang);
        match (100 * self.done).checked_div(self.total) {
            Some(percent) => format!("{label} {percent}%"),
            None => label,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_given_once_the_total_is_known() {
        let text = |progress| Stage::from(&progress).text(Lang::En);
        assert_eq!(text(Progress::Crawling { found: 7 }), "Looking for files");
        assert_eq!(text(Progress::Reading { done: 1, total: 4 }), "Reading files 25%");
    }

    #[test]
    fn each_pass_says_what_can_be_searched_already() {
        let text =
            |pass| Stage::from(&Progress::Embedding { pass, done: 0, total: 1 }).text(Lang::En);
        assert!(text(Pass::Openings).starts_with("Words are searchable."));
        assert!(text(Pass::Rest).starts_with("Every document is searchable by meaning."));
    }
}
