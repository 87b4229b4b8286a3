//! Results, and where their text came from.

use std::collections::BTreeSet;

use jipsa_gate::places;
use jipsa_hub::{Arguments, Tool, ToolResult};
use jipsa_secrets::is_named_for_secrets;
use jipsa_toolbox::{Fidelity, HANDLE};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::secrets::Secrets;

/// What a step gave, as the user sees it. Anyone else gets it [`concealed`](Self::concealed).
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Output {
    /// Its structured content, or else its text if that is JSON.
    pub(crate) data: Option<Value>,
    pub(crate) text: String,
    pub(crate) origin: Origin,
    #[serde(default)]
    pub(crate) secrets: Secrets,
}

impl Output {
    pub(crate) fn of_tool(tool: &Tool, arguments: &Arguments, result: &ToolResult) -> Self {
        let server = (!tool.is_built_in()).then(|| tool.server.clone());
        let (data, text) = (result.data(), result.text());
        let files = places(arguments);
        let file = files.iter().find(|file| is_named_for_secrets(file)).unwrap_or(&"");
        let secrets = match server {
            Some(_) => Secrets::sought_in(data.as_ref(), &text, file),
            None => Secrets::told_by(result),
        };
        let origin = Origin {
            authors: [Author { name: tool.name.clone(), server }].into(),
            handles: tool.marked(HANDLE),
            files: files.into_iter().map(String::from).collect(),
            inexact: result.declared().fidelity != Fidelity::Exact,
            ..Origin::default()
        };
        Self { data, text, origin, secrets }.withholding_guesses()
    }

    /// A value that Jipsa made from what was concealed already.
    pub(crate) fn derived(data: Value, text: String, origin: Origin) -> Self {
        Self { data: Some(data), text, origin, secrets: Secrets::None }
    }

    /// The result of a step with `each`.
    pub(crate) fn list(outputs: Vec<Self>) -> Self {
        let join = |outputs: &[Self]| {
            let texts: Vec<&str> = outputs.iter().map(|output| output.text.as_str()).collect();
            (Some(outputs.iter().map(Self::value).collect()), texts.join("\n"))
        };
        let (data, text) = join(&outputs);
        let origin = Origin::merged(outputs.iter().map(|output| &output.origin));
        let secrets = Secrets::of_parts(&outputs, join);
        Self { data, text, origin, secrets }
    }

    /// All that it says, for a model to read: its data, and its text unless that only repeats it.
    pub(crate) fn whole(&self) -> Value {
        let is_ours = self.origin.authors.iter().all(|author| author.server.is_none());
        match self.data.clone() {
            None => self.text.clone().into(),
            Some(data) if is_ours || repeats(&self.text, &data) => data,
            Some(Value::Object(mut fields)) if !fields.contains_key("text") => {
                fields.insert("text".to_owned(), self.text.clone().into());
                fields.into()
            }
            Some(data) => json!({"data": data, "text": self.text}),
        }
    }

    pub(crate) fn value(&self) -> Value {
        self.data.clone().unwrap_or_else(|| json!({"text": self.text}))
    }

    /// Whether it is a built-in search, or a step over a list, that came up with nothing.
    pub(crate) fn is_empty_handed(&self) -> bool {
        let Some(data) = &self.data else { return false };
        let is_ours = self.origin.authors.iter().all(|author| author.server.is_none());
        is_ours && [data, &data["hits"], &data["videos"]].contains(&&json!([]))
    }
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

/// Who wrote a value. With no authors, it is the user's own words or a clean planner's.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub(crate) authors: BTreeSet<Author>,
    /// The fields within the value that are handles.
    pub(crate) handles: BTreeSet<String>,
    /// Whether the value itself is a handle, or a list of them.
    pub(crate) is_handle: bool,
    /// Whether a model wrote it after reading its authors' text.
    pub(crate) composed: bool,
    /// Whether a model that had read their text chose it, or what led to it.
    #[serde(default)]
    pub(crate) chosen: bool,
    /// The files that it was read from.
    #[serde(default)]
    pub(crate) files: BTreeSet<String>,
    /// Whether what was read had been cut, annotated or cleared of secrets.
    #[serde(default)]
    pub(crate) inexact: bool,
    /// Whether it has its secrets in it, on its way back to its own server.
    #[serde(skip)]
    pub(crate) revealed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Author {
    /// A tool's full name, or a word such as `attachment`.
    pub(crate) name: String,
    /// The user's server that the tool belongs to.
    pub(crate) server: Option<String>,
}

impl Origin {
    /// Outside text that did not come straight from a tool.
    pub(crate) fn named(name: &str) -> Self {
        Self { authors: [Author { name: name.to_owned(), server: None }].into(), ..Self::default() }
    }

    /// The origin of a value made of several. A field is a handle only if it is one in all.
    pub(crate) fn merged<'a>(origins: impl IntoIterator<Item = &'a Self>) -> Self {
        let outside = origins.into_iter().filter(|origin| !origin.authors.is_empty()).cloned();
        let merge = |all: Self, next: Self| Self {
            authors: &all.authors | &next.authors,
            handles: &all.handles & &next.handles,
            is_handle: all.is_handle && next.is_handle,
            composed: all.composed || next.composed,
            chosen: all.chosen || next.chosen,
            files: &all.files | &next.files,
            inexact: all.inexact || next.inexact,
            revealed: all.revealed || next.revealed,
        };
        outside.reduce(merge).unwrap_or_default()
    }

    /// Whether outside text could have steered it, through a model or by being it.
    pub(crate) fn is_steered(&self) -> bool {
        !self.authors.is_empty() && (self.chosen || self.composed || !self.is_handle)
    }

    /// Whether all of it is from the server that `tool` belongs to.
    pub(crate) fn returns_to(&self, tool: &Tool) -> bool {
        let is_own = |author: &Author| author.server.as_ref() == Some(&tool.server);
        !tool.is_built_in() && !self.authors.is_empty() && self.authors.iter().all(is_own)
    }

    /// The authors whose text may not reach `tool` without a question.
    pub(crate) fn barred_from<'a>(&'a self, tool: &'a Tool) -> impl Iterator<Item = String> + 'a {
        let is_built_in = tool.is_built_in();
        let is_exempt = move |author: &Author| match &author.server {
            None => is_built_in && self.is_handle,
            Some(server) => !is_built_in && *server == tool.server,
        };
        let barred = self.authors.iter().filter(move |author| self.composed || !is_exempt(author));
        barred.map(|author| author.name.clone())
    }
}
