//! The model only names positions, so an element comes out exactly as it went in.

use jipsa_messages::{Problem, clip, problem};
use jipsa_models::Request;
use serde::Deserialize;
use serde_json::{Value, json};

use super::material::{BUDGET, MOST_PARTS};
use super::{MATERIAL_IS_DATA, Reader, Reading};
use crate::origin::Origin;
use crate::output::Output;
use crate::plan::{PICK, closed};
use crate::scope::{as_list, as_text};
use crate::stop::Stop;

/// The bytes that an element may take however long the list is.
const LEAST_ROOM: usize = 1_000;

/// An element, and the text that the model sees of it.
type Candidate<'a> = (&'a Value, String);

#[derive(Deserialize)]
struct Picked {
    indexes: Vec<i64>,
}

impl Reader<'_> {
    /// A list too long for one request is chosen from in parts, and then among their winners.
    pub(super) async fn pick(&self, reading: Reading, origin: Origin) -> Result<Output, Stop> {
        let Reading { from, want, count, .. } = reading;
        let (elements, most) = (as_list(from), count.unwrap_or(1));
        let room = BUDGET.checked_div(elements.len()).ok_or(Stop::NotFound)?.max(LEAST_ROOM);
        let candidates = elements.iter().map(|element| (element, self.shown(element, room)));
        let parts = in_parts(candidates);
        self.0.meter.note_cut(parts.len() > MOST_PARTS);

        let mut picked = Vec::new();
        for part in parts.iter().take(MOST_PARTS) {
            picked.extend(self.choose(part, &want, most).await?);
        }
        if picked.len() > most {
            picked = self.choose(&picked, &want, most).await?;
        }
        let picked: Vec<Value> = picked.into_iter().map(|(element, _)| element.clone()).collect();
        let text = picked.iter().map(title).collect::<Vec<_>>().join("\n");
        let first = picked.first().cloned().ok_or(Stop::NotFound)?;
        let data = if count.is_some() { picked.into() } else { first };
        Ok(Output::derived(Some(data), text, Origin { chosen: true, ..origin }))
    }

    fn shown(&self, element: &Value, room: usize) -> String {
        let whole = element.to_string();
        self.0.meter.note_cut(whole.len() > room);
        clip(&whole, room)
    }

    async fn choose<'a>(
        &self,
        candidates: &[Candidate<'a>],
        want: &str,
        most: usize,
    ) -> Result<Vec<Candidate<'a>>, Problem> {
        let line = |(index, (_, text)): (usize, &Candidate<'_>)| format!("{index}: {text}\n");
        let listing: String = candidates.iter().enumerate().map(line).collect();
        let schema = closed(json!({"indexes": {"type": "array", "items": {"type": "integer"}}}));
        let request = Request {
            instructions: format!(
                "Choose from a numbered list. Reply with the indexes of the elements that are \
                 wanted, best first, {most} at most; with none if none fits. {MATERIAL_IS_DATA}"
            ),
            input: format!(
                "Today: {}\nWanted: {want}\n\nMaterial:\n{listing}",
                self.0.input.now.date()
            ),
            format: Some((PICK, schema)),
        };
        let Picked { indexes } = self.structured(&request).await?;
        // Models write -1 for "none".
        let named =
            indexes.iter().enumerate().filter(|(at, index)| !indexes[..*at].contains(index));
        let named: Vec<usize> = named.filter_map(|(_, &index)| index.try_into().ok()).collect();
        let chosen: Vec<_> = named.iter().filter_map(|&at| candidates.get(at)).take(most).collect();
        if chosen.is_empty() && !named.is_empty() {
            return Err(problem!("reading_invalid"));
        }
        Ok(chosen.into_iter().cloned().collect())
    }
}

/// Runs of candidates that each fit one request.
fn in_parts<'a>(candidates: impl Iterator<Item = Candidate<'a>>) -> Vec<Vec<Candidate<'a>>> {
    const NUMBERING: usize = "1234: \n".len();
    let (mut parts, mut part, mut size) = (Vec::new(), Vec::new(), 0);
    for candidate in candidates {
        if size >= BUDGET {
            parts.push(std::mem::take(&mut part));
            size = 0;
        }
        size += candidate.1.len() + NUMBERING;
        part.push(candidate);
    }
    parts.push(part);
    parts
}

fn title(element: &Value) -> String {
    let named = ["title", "path", "name"].iter().find_map(|field| element.get(field));
    as_text(named.unwrap_or(element))
}
