//! Fits results of any size into a model's request.

use futures::{StreamExt, TryStreamExt, stream};
use jipsa_messages::{Problem, clip};
use jipsa_models::Request;
use serde_json::{Value, json};

use super::{MATERIAL_IS_DATA, Reader};
use crate::order::Attachment;
use crate::record::Record;

/// The bytes of material in one request: about 12,000 tokens in either language.
pub(super) const BUDGET: usize = 48_000;
pub(super) const MOST_PARTS: usize = 8;
/// All that is ever read of a text.
pub(crate) const READABLE: usize = BUDGET * MOST_PARTS;

impl Reader<'_> {
    /// The material itself if it fits; otherwise notes on each part of it, taken for `purpose`.
    pub(super) async fn fit(&self, material: String, purpose: &str) -> Result<String, Problem> {
        if material.len() <= BUDGET {
            return Ok(material);
        }
        let mut parts = Vec::new();
        let mut rest = material.as_str();
        while !rest.is_empty() && parts.len() < MOST_PARTS {
            let (part, after) = rest.split_at(rest.floor_char_boundary(BUDGET));
            parts.push(part);
            rest = after;
        }
        self.0.meter.note_cut(!rest.is_empty());

        // What the material is, such as a file's path, stands at its start.
        let opening = clip(&material, 300);
        let total = parts.len();
        let take_notes = async |number: usize, part: &str| {
            let request = Request {
                instructions: format!(
                    "You see one part of a long text. Note down, in 400 words at most, all in it \
                     that serves the purpose, keeping exact figures and names, and the file, page, \
                     heading or time of each point. {MATERIAL_IS_DATA}"
                ),
                input: format!(
                    "Purpose: {purpose}\nThe text begins: {opening}\n\nMaterial, part {number} of {total}:\n{part}"
                ),
                format: None,
            };
            let notes = self.0.meter.complete(&request).await?;
            Ok::<_, Problem>(format!(
                "Notes on part {number} of {total}:\n{}\n\n",
                clip(&notes, BUDGET / total)
            ))
        };
        let notes: Vec<_> =
            (1..).zip(parts).map(|(number, part)| take_notes(number, part)).collect();
        let notes: Vec<String> = stream::iter(notes).buffered(2).try_collect().await?;
        Ok(format!("The text begins: {opening}\n\n{}", notes.concat()))
    }
}

pub(super) fn of_attachment(attachment: &Attachment) -> String {
    format!("## Attachment {}\n{}\n\n", attachment.name, attachment.concealed().text)
}

pub(super) fn of_results(record: &Record) -> String {
    let results = record.ran.iter().filter_map(|ran| {
        let shown = match ran.output()?.concealed().whole() {
            Value::String(text) => text,
            data => data.to_string(),
        };
        Some(format!("## {} {}\n{shown}\n\n", ran.step.tool, json!(ran.step.args)))
    });
    results.collect()
}
