use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::PathBuf;

use jipsa_messages::{Lang, Problem, problem};
use jipsa_toolbox::{
    Declared, META_CONCEALED, META_DECLARED, META_PROBLEM, Part, Picture, View, failure,
};
use rmcp::model::{CallToolResult, ContentBlock, ResourceContents};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// How a call ended. It serializes as the MCP result.
#[derive(Debug, Clone, Serialize)]
pub struct ToolResult {
    #[serde(flatten)]
    raw: CallToolResult,
    /// Where its binary parts were saved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<PathBuf>,
    #[serde(skip)]
    problem: Option<Problem>,
    #[serde(skip)]
    declared: Option<Declared>,
    #[serde(skip)]
    concealed: Option<Box<Self>>,
}

impl ToolResult {
    /// A call that was refused, or never answered.
    pub fn failed(problem: Problem, lang: Lang) -> Self {
        let raw = failure(&problem, lang);
        Self { raw, files: Vec::new(), problem: Some(problem), declared: None, concealed: None }
    }

    pub(crate) fn of_built_in(mut raw: CallToolResult) -> Self {
        let problem = raw.meta.as_ref().and_then(|meta| meta.get(META_PROBLEM));
        let problem = problem.and_then(|problem| Problem::deserialize(problem).ok());
        let mut meta = raw.meta.take_if(|_| problem.is_none()).unwrap_or_default();
        let mut take = |key| meta.remove(key).unwrap_or_default();
        let declared = serde_json::from_value(take(META_DECLARED)).ok();
        let concealed = serde_json::from_value(take(META_CONCEALED)).ok();
        let concealed = concealed.map(|raw| Self::of_built_in(raw).into());
        Self { raw, files: Vec::new(), problem, declared, concealed }
    }

    pub(crate) fn of_server(tool: &str, raw: CallToolResult, files: Vec<PathBuf>) -> Self {
        let mut result = Self { raw, files, problem: None, declared: None, concealed: None };
        if result.raw.is_error == Some(true) {
            let cause = result.text();
            result.raw.content = vec![ContentBlock::text(cause.clone())];
            result.problem = Some(problem!(Rejected: "tool_failed", tool = tool, cause = cause));
        }
        result
    }

    /// For another agent, and so with its secrets hidden.
    pub fn into_mcp(self) -> CallToolResult {
        self.concealed.map_or(self.raw, |concealed| concealed.raw)
    }

    /// A built-in's result with its secrets hidden, if it has any.
    pub fn concealed(&self) -> Option<&Self> {
        self.concealed.as_deref()
    }

    /// What a built-in says of its result. Another server's is its text.
    pub fn declared(&self) -> Cow<'_, Declared> {
        if let Some(declared) = &self.declared {
            return Cow::Borrowed(declared);
        }
        let mut parts: Vec<Part> = Vec::new();
        for text in self.texts() {
            let is_picture = |file: &PathBuf| {
                let is_shown = |it| ["png", "jpg", "webp"].map(OsStr::new).contains(&it);
                *file == *text && file.extension().is_some_and(is_shown)
            };
            match parts.last_mut() {
                _ if self.files.iter().any(is_picture) => {
                    let picture = Picture { path: text.to_string(), ..Picture::default() };
                    parts.push(Part::new(text.into(), View::Pictures { pictures: vec![picture] }));
                }
                Some(Part { text: earlier, view: View::Text, .. }) => earlier.extend(["\n", &text]),
                _ => parts.push(text.into_owned().into()),
            }
        }
        Cow::Owned(Declared { parts, ..Declared::default() })
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Everything in it that is text, or its structured content if it has nothing else.
    pub fn text(&self) -> String {
        self.texts().join("\n")
    }

    fn texts(&self) -> Vec<Cow<'_, str>> {
        if let ([], Some(data)) = (self.raw.content.as_slice(), &self.raw.structured_content) {
            return vec![data.to_string().into()];
        }
        let texts = self.raw.content.iter().filter_map(|block| match block {
            ContentBlock::Text(block) => Some(block.text.as_str()),
            ContentBlock::ResourceLink(link) => Some(link.uri.as_str()),
            ContentBlock::Resource(embedded) => match &embedded.resource {
                ResourceContents::TextResourceContents { text, .. } => Some(text.as_str()),
                _ => None,
            },
            _ => None,
        });
        texts.map(Cow::from).collect()
    }

    /// Its structured content, or else its text if that is JSON. Saved files add `path` and `files`.
    pub fn data(&self) -> Option<Value> {
        let data = self.raw.structured_content.clone();
        let data = data.or_else(|| serde_json::from_str(&self.text()).ok());
        let Some(first) = self.files.first() else { return data };
        let mut data = data.unwrap_or_else(|| json!({"text": self.text()}));
        if let Some(fields) = data.as_object_mut() {
            fields.entry("path").or_insert(json!(first));
            fields.entry("files").or_insert(json!(self.files));
        }
        Some(data)
    }
}
