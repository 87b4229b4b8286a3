use std::path::PathBuf;

use jipsa_messages::{Lang, Problem, problem};
use jipsa_toolbox::{META_CONCEALED, META_PROBLEM, failure};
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
    concealed: Option<CallToolResult>,
}

impl ToolResult {
    /// A call that was refused, or never answered.
    pub fn failed(problem: Problem, lang: Lang) -> Self {
        let raw = failure(&problem, lang);
        Self { raw, files: Vec::new(), problem: Some(problem), concealed: None }
    }

    pub(crate) fn of_built_in(mut raw: CallToolResult) -> Self {
        let concealed = raw.meta.take_if(|meta| meta.contains_key(META_CONCEALED));
        let concealed = concealed.and_then(|it| Deserialize::deserialize(&it[META_CONCEALED]).ok());
        let problem = raw.meta.as_ref().and_then(|meta| meta.get(META_PROBLEM));
        let problem = problem.and_then(|problem| Problem::deserialize(problem).ok());
        Self { raw, files: Vec::new(), problem, concealed }
    }

    pub(crate) fn of_server(tool: &str, raw: CallToolResult, files: Vec<PathBuf>) -> Self {
        let mut result = Self { raw, files, problem: None, concealed: None };
        if result.raw.is_error == Some(true) {
            let cause = result.text();
            result.raw.content = vec![ContentBlock::text(cause.clone())];
            result.problem = Some(problem!(Rejected: "tool_failed", tool = tool, cause = cause));
        }
        result
    }

    /// For another agent, and so with its secrets hidden.
    pub fn into_mcp(self) -> CallToolResult {
        self.concealed.unwrap_or(self.raw)
    }

    /// A built-in's result with its secrets hidden, if it has any.
    pub fn concealed(&self) -> Option<Self> {
        self.concealed.clone().map(Self::of_built_in)
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Everything in it that is text, or its structured content if it has nothing else.
    pub fn text(&self) -> String {
        if let ([], Some(data)) = (self.raw.content.as_slice(), &self.raw.structured_content) {
            return data.to_string();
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
        texts.collect::<Vec<_>>().join("\n")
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
