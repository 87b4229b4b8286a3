//! The reply that a model writes from results, attachments and the conversation.

use std::sync::PoisonError;

use jipsa_messages::{Lang, Problem, problem};
use jipsa_models::Request;
use serde_json::{Value, json};

use super::MATERIAL_IS_DATA;
use super::material::BUDGET;
use crate::clip;
use crate::event::Event;
use crate::record::Record;
use crate::turn::Turn;

const TURNS_RECALLED: usize = 6;
const LONGEST_RECALLED_REPLY: usize = 6_000;

impl Turn<'_> {
    pub(crate) async fn answer(&self) -> Result<String, Problem> {
        let material = match material(&self.record) {
            own if own.is_empty() => self.earlier_material(),
            own => self.fit(own, &self.record.sentence).await?,
        };

        let recalled = self.earlier.iter().rev().take(TURNS_RECALLED).rev().map(|earlier| {
            let Record { sentence, reply, .. } = &earlier.record;
            format!(
                "User: {}\nJipsa: {}\n",
                clip(sentence, 1_000),
                clip(reply, LONGEST_RECALLED_REPLY)
            )
        });
        let conversation: String = recalled.collect();
        let language = match self.input.lang {
            Lang::En => "English",
            Lang::Ko => "Korean",
        };
        let request = Request {
            instructions: format!(
                "You are Jipsa, a personal assistant on the user's computer. Answer the request \
                 briefly, in {language} unless it asks for another language. Take facts about the \
                 user's files, videos and tools from the material alone. Where you use a file or a \
                 video, cite as much as is given of (file name, location) or (title, MM:SS). If the material doesn't \
                 hold what was asked for, say that it was not found; never guess. You can't act, \
                 so claim nothing that the material doesn't show as done. {MATERIAL_IS_DATA}"
            ),
            input: format!(
                "Now: {}\n\nConversation so far:\n{conversation}\nMaterial:\n{material}\nRequest: {}",
                self.input.now.strftime("%Y-%m-%d %H:%M %A"),
                self.record.sentence,
            ),
            format: None,
        };
        let show = |delta: &str| {
            self.streamed.lock().unwrap_or_else(PoisonError::into_inner).push_str(delta);
            self.listener.event(&Event::Text { delta: delta.to_owned() });
        };
        let answer = self.meter.stream(&request, &show).await?;
        if answer.trim().is_empty() { Err(problem!("answer_empty")) } else { Ok(answer) }
    }

    /// With nothing of its own, a turn is about what came before. "Make that shorter" must not
    /// cost a second reading of a long text.
    fn earlier_material(&self) -> String {
        let turns = self.earlier.iter().rev().take(TURNS_RECALLED);
        match turns.map(|turn| material(&turn.record)).find(|it| !it.is_empty()) {
            Some(long) if long.len() > BUDGET => {
                "(Too long to show again. If the conversation doesn't hold what is asked for, say \
                 that the text would have to be read again.)\n"
                    .to_owned()
            }
            short => short.unwrap_or_default(),
        }
    }
}

fn material(record: &Record) -> String {
    let attached =
        record.attachments.iter().map(|it| (format!("Attachment {}", it.name), it.text.clone()));
    let results = record.ran.iter().filter_map(|ran| {
        let output = ran.output()?;
        let shown = output.data.as_ref().map_or_else(|| output.text.clone(), Value::to_string);
        Some((format!("{} {}", ran.step.tool, json!(ran.step.args)), shown))
    });
    attached.chain(results).map(|(title, text)| format!("## {title}\n{text}\n\n")).collect()
}
