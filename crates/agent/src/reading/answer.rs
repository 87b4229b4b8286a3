//! The reply that a model writes from results, attachments and the conversation.

use std::sync::atomic::Ordering;

use jipsa_hub::Tool;
use jipsa_messages::{Lang, Problem};
use jipsa_models::Request;
use jipsa_toolbox::Effect;
use serde_json::{Value, json};

use super::MATERIAL_IS_DATA;
use super::material::READABLE;
use crate::clip;
use crate::event::Event;
use crate::record::{Ran, Record};
use crate::turn::Turn;

const TURNS_RECALLED: usize = 6;
const LONGEST_RECALLED_REPLY: usize = 6_000;

impl Turn<'_> {
    pub(crate) async fn answer(&self, tools: &[Tool]) -> Result<String, Problem> {
        let mut material = self.material(&self.record, tools).await;
        // With nothing of its own, the turn is about what came before.
        for earlier in self.earlier.iter().rev().take(TURNS_RECALLED) {
            if material.is_empty() {
                material = self.material(&earlier.record, &[]).await;
            }
        }
        let material = self.fit(material, &self.record.sentence).await?;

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
                 user's files, videos and tools from the material alone, and cite each where you \
                 use it: (file name, location) or (video title, MM:SS). If the material doesn't \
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
        let show = |delta: &str| self.listener.event(&Event::Text { delta: delta.to_owned() });
        self.meter.stream(&request, &show).await
    }

    async fn material(&self, record: &Record, tools: &[Tool]) -> String {
        let mut material = String::new();
        for attachment in &record.attachments {
            material += &format!("## Attachment {}\n{}\n\n", attachment.name, attachment.text);
        }
        for ran in &record.ran {
            let Some(output) = ran.output() else { continue };
            let shown = output.data.as_ref().map_or_else(|| output.text.clone(), Value::to_string);
            material += &format!("## {} {}\n{shown}\n\n", ran.step.tool, json!(ran.step.args));
            if let Some(tool) = tools.iter().find(|tool| tool.name == ran.step.tool) {
                self.read_on(ran, tool, &mut material).await;
            }
        }
        material
    }

    /// Follows a built-in read through its further pages, so that an answer about a long document
    /// doesn't rest on its first page alone.
    async fn read_on(&self, ran: &Ran, tool: &Tool, material: &mut String) {
        let next =
            |data: Option<&Value>| data?.get("next_cursor").filter(|c| !c.is_null()).cloned();
        let mut cursor = next(ran.output().and_then(|output| output.data.as_ref()));
        let is_a_passage = ["cursor", "query"].iter().any(|part| ran.step.args.contains_key(*part));
        if cursor.is_none()
            || is_a_passage
            || !matches!(tool.effect, Some(Effect::Read | Effect::OutsideRead))
        {
            return;
        }
        let mut arguments =
            self.resolve(&ran.step).ok().and_then(|mut calls| calls.pop()).map(|c| c.arguments);
        while let (Some(at), Some(arguments)) = (&cursor, &mut arguments)
            && material.len() < READABLE
        {
            arguments.insert("cursor".to_owned(), at.clone());
            // The gate has let this very read pass; these are its further pages.
            let page =
                self.agent.gate.call_directly(&tool.name, arguments.clone(), self.caller()).await;
            let Some(data) = page.data().filter(|_| page.problem().is_none()) else { break };
            *material += &format!("{data}\n\n");
            cursor = next(Some(&data));
        }
        self.was_cut.fetch_or(cursor.is_some(), Ordering::Relaxed);
    }
}
