//! A step's result, as the user sees it and as anyone else may.

use std::borrow::Cow;
use std::collections::BTreeSet;

use jipsa_gate::places;
use jipsa_hub::{Arguments, Tool, ToolResult};
use jipsa_secrets::{conceal, conceal_json, is_named_for_secrets};
use jipsa_toolbox::{Fidelity, GUESS, HANDLE, Part, View};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::bulk::is_too_deep;
use crate::origin::{Author, Origin};

/// What a step gave, as the user sees it. Anyone else gets it [`concealed`](Self::concealed).
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Output {
    /// Its structured content, or else its text if that is JSON.
    pub(crate) data: Option<Value>,
    pub(crate) parts: Vec<Part>,
    pub(crate) origin: Origin,
    #[serde(default)]
    twin: Twin,
}

/// An [`Output`]'s data and parts without its secrets and guesses.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Twin {
    /// Its secrets are sought when it is used.
    #[default]
    Unknown,
    Same,
    Differs(Box<(Option<Value>, Vec<Part>)>),
}

impl Output {
    pub(crate) fn of_tool(tool: &Tool, arguments: &Arguments, result: &ToolResult) -> Self {
        let content = |it: &ToolResult| {
            // Its text remains.
            (it.data().filter(|data| !is_too_deep(data)), it.declared().into_owned())
        };
        let ((data, declared), files) = (content(result), places(arguments));
        let twin = match result.concealed().map(content) {
            // A built-in has seen the whole file, where a passage alone might not show a secret.
            Some((data, declared)) => Twin::Differs((data, declared.parts).into()),
            None if tool.is_built_in() => Twin::Same,
            None => {
                let file = files.iter().find(|file| is_named_for_secrets(file)).unwrap_or(&"");
                Twin::sought_in(data.as_ref(), &declared.parts, file)
            }
        };
        let server = (!tool.is_built_in()).then(|| tool.server.clone());
        let origin = Origin {
            authors: [Author { name: tool.name.clone(), server }].into(),
            handles: tool.marked(HANDLE),
            files: files.into_iter().map(String::from).collect(),
            inexact: declared.fidelity != Fidelity::Exact,
            ..Origin::default()
        };
        Self { data, parts: declared.parts, origin, twin }.withholding_guesses(tool)
    }

    /// A value that Jipsa made from what was concealed already.
    pub(crate) fn derived(data: Option<Value>, part: impl Into<Part>, origin: Origin) -> Self {
        Self { data, parts: vec![part.into()], origin, twin: Twin::Same }
    }

    /// The result of a step with `each`, before its first call.
    pub(crate) fn list() -> Self {
        Self { data: Some(json!([])), twin: Twin::Same, ..Self::default() }
    }

    /// Adds one call's result to a [`list`](Self::list).
    pub(crate) fn push(&mut self, next: Self) {
        let append = |data: &mut Option<Value>, parts: &mut Vec<Part>, next: Self| {
            if let Some(Value::Array(items)) = data {
                items.push(next.value());
            }
            parts.extend(next.parts);
        };
        if self.twin == Twin::Same && next.twin != Twin::Same {
            self.twin = Twin::Differs((self.data.clone(), self.parts.clone()).into());
        }
        if let Twin::Differs(twin) = &mut self.twin {
            append(&mut twin.0, &mut twin.1, next.concealed());
        }
        self.origin = Origin::merged([&self.origin, &next.origin]);
        append(&mut self.data, &mut self.parts, next);
    }

    pub(crate) fn text(&self) -> String {
        Part::join(&self.parts)
    }

    pub(crate) fn value(&self) -> Value {
        self.data.clone().unwrap_or_else(|| json!({"text": self.text()}))
    }

    /// All that it says, for a model to read: its data, and its text unless that only repeats it.
    pub(crate) fn whole(&self) -> Value {
        match (self.data.clone(), self.text()) {
            (None, text) => text.into(),
            (Some(data), text) if self.origin.is_built_in() || repeats(&text, &data) => data,
            (Some(Value::Object(mut fields)), text) if !fields.contains_key("text") => {
                fields.insert("text".to_owned(), text.into());
                fields.into()
            }
            (Some(data), text) => json!({"data": data, "text": text}),
        }
    }

    /// Whether it is of searches that all found nothing, or of no call at all.
    pub(crate) fn is_empty_handed(&self) -> bool {
        let found = self.parts.iter().filter_map(|part| part.view.has_found()).max();
        found.map_or(self.parts.is_empty() && self.data == Some(json!([])), |found| !found)
    }

    pub(crate) fn has_guesses(&self) -> bool {
        self.parts.iter().any(is_guesses)
    }

    pub(crate) fn has_secrets(&self) -> bool {
        let shared = self.parts.iter().filter(|part| !is_guesses(part));
        matches!(&*self.twin(), Twin::Differs(twin) if Part::join(&twin.1) != Part::join(shared))
    }

    /// With its secrets, on its way back to the server that gave them.
    pub(crate) fn revealed(&self) -> Self {
        let mut output = self.clone();
        output.origin.revealed = self.twin != Twin::Same;
        output
    }

    pub(crate) fn concealed(&self) -> Self {
        let mut origin = self.origin.clone();
        let (data, parts) = match self.twin().into_owned() {
            Twin::Differs(twin) => {
                origin.inexact = true;
                *twin
            }
            _ => (self.data.clone(), self.parts.clone()),
        };
        Self { data, parts, origin, twin: Twin::Same }
    }

    fn twin(&self) -> Cow<'_, Twin> {
        match &self.twin {
            Twin::Unknown => Cow::Owned(Twin::sought_in(self.data.as_ref(), &self.parts, "")),
            known => Cow::Borrowed(known),
        }
    }

    fn withholding_guesses(self, tool: &Tool) -> Self {
        if !self.has_guesses() {
            return self;
        }
        let Self { mut data, mut parts, .. } = self.concealed();
        for field in tool.marked(GUESS) {
            data.iter_mut().for_each(|data| data[&field] = json!([]));
        }
        parts.retain(|part| !is_guesses(part));
        Self { twin: Twin::Differs((data, parts).into()), ..self }
    }
}

impl Twin {
    fn sought_in(data: Option<&Value>, parts: &[Part], file: &str) -> Self {
        let (mut data, text) = (data.cloned(), Part::join(parts));
        let in_data = data.as_mut().is_some_and(|data| conceal_json(data, file));
        match without_secrets(&text, file) {
            Cow::Borrowed(_) if !in_data => Self::Same,
            text => Self::Differs((data, vec![text.into_owned().into()]).into()),
        }
    }
}

/// Within JSON, a line's end is an escape, which hides where a label starts.
pub(crate) fn without_secrets<'a>(text: &'a str, file: &str) -> Cow<'a, str> {
    match serde_json::from_str(text) {
        Ok(mut json @ (Value::Object(_) | Value::Array(_))) => {
            if conceal_json(&mut json, file) {
                json.to_string().into()
            } else {
                text.into()
            }
        }
        _ => conceal(text, file),
    }
}

fn is_guesses(part: &Part) -> bool {
    matches!(part.view, View::Guesses { .. })
}

/// Whether a text has no word that the data lacks.
fn repeats(text: &str, data: &Value) -> bool {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_alphanumeric())
    }
    // The text may spell the same JSON with other escapes.
    let parsed = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    let parsed: Result<String, _> = parsed.map(|value| value.map(|it| it.to_string())).collect();
    let (text, data) = (parsed.unwrap_or_else(|_| json!(text).to_string()), data.to_string());
    let known: BTreeSet<&str> = words(&data).collect();
    words(&text).all(|word| known.contains(word))
}
