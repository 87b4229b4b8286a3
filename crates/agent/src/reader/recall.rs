//! What an answer is told of the conversation so far.

use jipsa_messages::{Problem, clip, problem};
use jipsa_store::StoredTurn;

use super::material::{self, BUDGET};
use crate::record::Record;

const TURNS_RECALLED: usize = 6;
/// What each sentence and reply may take, however much the newer ones took.
const LEAST_ROOM: usize = 2_000;

#[derive(Default)]
pub(crate) struct Recall {
    pub(super) conversation: String,
    pub(super) material: String,
    /// What had to be left out.
    pub(crate) notices: Vec<Problem>,
}

impl Recall {
    pub(crate) fn new(earlier: &[StoredTurn<Record>], current: &Record) -> Self {
        let newest_first = || earlier.iter().rev().map(|turn| &turn.record);
        let mut recall = Self::default();
        newest_first().take(TURNS_RECALLED).for_each(|record| recall.add_words(record));

        let mut seen: Vec<_> = current.attachments.iter().collect();
        for attachment in newest_first().flat_map(|record| &record.attachments) {
            if !seen.contains(&attachment) {
                seen.push(attachment);
                if !recall.add_material(&material::of_attachment(attachment)) {
                    recall
                        .notices
                        .push(problem!("attachment_not_recalled", name = attachment.name));
                }
            }
        }
        // With no results of its own, a turn is about those that came before.
        let mut results = newest_first().take(TURNS_RECALLED).map(material::of_results);
        if current.ran.is_empty()
            && let Some(results) = results.find(|results| !results.is_empty())
            && !recall.add_material(&results)
            && !current.attachments.is_empty()
        {
            recall.notices.push(problem!("results_not_recalled"));
        }
        recall
    }

    fn add_words(&mut self, record: &Record) {
        let room = BUDGET.saturating_sub(self.conversation.len()).max(LEAST_ROOM);
        let [sentence, reply] =
            [record.concealed_sentence(), record.concealed_reply()].map(|text| {
                if text.len() <= room {
                    return text;
                } else if self.notices.is_empty() {
                    self.notices.push(problem!("conversation_cut"));
                }
                format!("{} (The rest is left out.)", clip(&text, room))
            });
        self.conversation.insert_str(0, &format!("User: {sentence}\nJipsa: {reply}\n"));
    }

    /// Returns whether it fit. "Make that shorter" must not cost a second reading of a long text.
    fn add_material(&mut self, material: &str) -> bool {
        let fits = self.material.len() + material.len() <= BUDGET;
        let shown = match fits {
            true => material,
            false => {
                "(Too long to show again. If the conversation doesn't hold what is asked for, say \
                 that the text would have to be read again.)\n"
            }
        };
        self.material.insert_str(0, &format!("# From an earlier turn\n{shown}"));
        fits
    }
}
