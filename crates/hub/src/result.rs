use jipsa_messages::{Lang, Problem, problem};
use jipsa_toolbox::{META_PROBLEM, failure};
use rmcp::model::{CallToolResult, ContentBlock, ResourceContents};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How a call ended. It serializes as the MCP result.
#[derive(Debug, Clone, Serialize)]
#[serde(transparent)]
pub struct ToolResult {
    raw: CallToolResult,
    #[serde(skip)]
    problem: Option<Problem>,
}

impl ToolResult {
    /// A call that was refused, or never answered.
    pub fn failed(problem: Problem, lang: Lang) -> Self {
        Self { raw: failure(&problem, lang), problem: Some(problem) }
    }

    pub(crate) fn of_built_in(raw: CallToolResult) -> Self {
        let problem = raw.meta.as_ref().and_then(|meta| meta.get(META_PROBLEM));
        Self { problem: problem.and_then(|problem| Problem::deserialize(problem).ok()), raw }
    }

    pub(crate) fn of_server(tool: &str, raw: CallToolResult) -> Self {
        let mut result = Self { raw, problem: None };
        if result.raw.is_error == Some(true) {
            result.problem = Some(problem!("tool_failed", tool = tool, cause = result.text()));
        }
        result
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Everything in it that is text.
    pub fn text(&self) -> String {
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

    /// Its structured content, or else its text if that is JSON.
    pub fn data(&self) -> Option<Value> {
        self.raw.structured_content.clone().or_else(|| serde_json::from_str(&self.text()).ok())
    }
}
