//! Results, and where their text came from.

use std::collections::BTreeSet;

use jipsa_hub::{Tool, ToolResult};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What a step gave.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Output {
    /// Its structured content, or else its text if that is JSON.
    pub(crate) data: Option<Value>,
    pub(crate) text: String,
    pub(crate) origin: Origin,
}

impl Output {
    pub(crate) fn of_tool(tool: &Tool, result: &ToolResult) -> Self {
        let server = tool.effect.is_none().then(|| tool.server.clone());
        let origin = Origin {
            authors: [Author { name: tool.name.clone(), server }].into(),
            handles: tool.handles(),
            ..Origin::default()
        };
        Self { data: result.data(), text: result.text(), origin }
    }

    /// The result of a step with `each`.
    pub(crate) fn list(outputs: Vec<Self>) -> Self {
        let texts: Vec<&str> = outputs.iter().map(|output| output.text.as_str()).collect();
        Self {
            data: Some(outputs.iter().map(Self::value).collect()),
            text: texts.join("\n"),
            origin: Origin::merged(outputs.iter().map(|output| &output.origin)),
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
        };
        outside.reduce(merge).unwrap_or_default()
    }

    /// The authors whose text may not reach `tool` without a question.
    pub(crate) fn barred_from<'a>(&'a self, tool: &'a Tool) -> impl Iterator<Item = String> + 'a {
        let is_built_in = tool.effect.is_some();
        let is_exempt = move |author: &Author| match &author.server {
            None => is_built_in && self.is_handle,
            Some(server) => !is_built_in && *server == tool.server,
        };
        let barred = self.authors.iter().filter(move |author| self.composed || !is_exempt(author));
        barred.map(|author| author.name.clone())
    }
}
