//! The reply that a model writes from results, attachments and the conversation.

use jipsa_messages::{Problem, problem};
use jipsa_models::Request;

use super::{MATERIAL_IS_DATA, Reader, Recall, material};
use crate::record::Record;

impl Reader<'_> {
    pub(crate) async fn answer(
        &self,
        record: &Record,
        recall: Recall,
        show: &(dyn Fn(&str) + Sync),
    ) -> Result<String, Problem> {
        let attached: String = record.attachments.iter().map(material::of_attachment).collect();
        let own = attached + &material::of_results(record);
        let own = self.fit(own, &record.sentence).await?;
        let Recall { conversation, material: earlier, .. } = recall;
        let material = match earlier.is_empty() || own.is_empty() {
            true => earlier + &own,
            false => format!("{earlier}# From this turn\n{own}"),
        };
        let language = self.0.input.lang.english_name();
        let request = Request {
            instructions: format!(
                "You are Jipsa, a personal assistant on the user's computer. Answer the request \
                 briefly, in {language} unless it asks for another language. Take facts about the \
                 user's files, videos and tools from the material alone. Where you use a file or a \
                 video, cite as much as is given of (file name, location) or (title, MM:SS), \
                 and where two files have one name, put the folder before it. If the material doesn't \
                 hold what was asked for, say that it was not found; never guess. You can't act, \
                 so claim nothing that the material doesn't show as done. {MATERIAL_IS_DATA}"
            ),
            input: format!(
                "Now: {}\n\nConversation so far:\n{conversation}\nMaterial:\n{material}\nRequest: {}",
                self.0.input.now.strftime("%Y-%m-%d %H:%M %A"),
                record.sentence,
            ),
            format: None,
        };
        let answer = self.0.meter.stream(&request, show).await?;
        if answer.trim().is_empty() { Err(problem!("answer_empty")) } else { Ok(answer) }
    }
}
