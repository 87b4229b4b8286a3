//! A server's resources and prompts, offered as four more of its tools.
//!
//! So they pass the gate like any call, and what they give is tool output. Their descriptions are
//! Jipsa's own: nothing that the server says about a resource or a prompt reaches a clean planner.

use std::sync::Arc;

use jipsa_messages::{Lang, message};
use rmcp::model::{Tool, ToolAnnotations};
use serde_json::{Value, json};
use tokio::time::timeout;

use super::catalog::Pages;
use super::{BRIEFLY, Caller, Session};
use crate::Arguments;
use crate::fault::Fault;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Library {
    ListResources,
    ReadResource,
    ListPrompts,
    GetPrompt,
}

impl Library {
    const ALL: [Self; 4] =
        [Self::ListResources, Self::ReadResource, Self::ListPrompts, Self::GetPrompt];

    /// The tool's name, which is that of the MCP method behind it.
    pub fn name(self) -> &'static str {
        match self {
            Self::ListResources => "resources/list",
            Self::ReadResource => "resources/read",
            Self::ListPrompts => "prompts/list",
            Self::GetPrompt => "prompts/get",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.name() == name)
    }

    pub(super) fn tool(self) -> Tool {
        let text = json!({"type": "string"});
        let list = |fields: Value| json!({"type": "array", "items": object(fields, &[])});
        let (description, input, output) = match self {
            Self::ListResources => (
                "Lists this server's resources (documents and data).",
                object(json!({}), &[]),
                Some(json!({
                    "resources": list(json!({"uri": text, "name": text, "description": text})),
                    "templates": list(json!({"uriTemplate": text, "name": text})),
                })),
            ),
            Self::ReadResource => (
                "Reads one of this server's resources.",
                object(json!({"uri": text}), &["uri"]),
                None,
            ),
            Self::ListPrompts => (
                "Lists this server's prompts.",
                object(json!({}), &[]),
                Some(json!({"prompts": list(json!({"name": text, "description": text}))})),
            ),
            Self::GetPrompt => (
                "Gives the text of one of this server's prompts.",
                object(json!({"name": text, "arguments": {"type": "object"}}), &["name"]),
                None,
            ),
        };
        let mut tool = Tool::new(self.name(), description, Arc::new(input));
        tool.output_schema = output.map(|fields| Arc::new(object(fields, &[])));
        tool.annotations = Some(ToolAnnotations::new().read_only(true));
        tool
    }
}

impl Session {
    /// Which of the four are of use. SDKs declare resources and prompts for servers that have none.
    pub(super) async fn library(&self) -> Vec<Library> {
        let offers = self.info().map(|info| info.capabilities.clone()).unwrap_or_default();
        let has_any = |is_declared: bool, method, key: &'static str| async move {
            is_declared
                && match timeout(BRIEFLY, self.request(method, json!({}))).await {
                    Ok(page) => page.is_ok_and(|page| page[key].get(0).is_some()),
                    Err(_) => true,
                }
        };
        let (resources, templates, prompts) = tokio::join!(
            has_any(offers.resources.is_some(), "resources/list", "resources"),
            has_any(offers.resources.is_some(), "resources/templates/list", "resourceTemplates"),
            has_any(offers.prompts.is_some(), "prompts/list", "prompts"),
        );
        let is_of_use = |tool: &Library| match tool {
            Library::ListResources | Library::ReadResource => resources || templates,
            Library::ListPrompts | Library::GetPrompt => prompts,
        };
        Library::ALL.into_iter().filter(is_of_use).collect()
    }

    /// Gives what a tool would: `content`, and for a list `structuredContent`.
    pub(crate) async fn consult(
        &self,
        tool: Library,
        mut arguments: Arguments,
        lang: Lang,
        caller: Caller<'_>,
    ) -> Result<Value, Fault> {
        let patience = caller.patience.silence;
        let list = |method, key| async move {
            let pages = timeout(patience, self.pages(method, key)).await;
            pages.unwrap_or(Err(Fault::TimedOut(patience)))
        };
        let each = |items: &Value, block: fn(&Value) -> Value| -> Value {
            json!({"content": items.as_array().into_iter().flatten().map(block).collect::<Value>()})
        };
        let notice = |is_partial: bool| {
            is_partial.then(|| message!("server_list_partial", server = self.server).render(lang))
        };
        match tool {
            Library::ListResources => {
                let resources = list(tool.name(), "resources").await?;
                let templates = match list("resources/templates/list", "resourceTemplates").await {
                    // Many servers have no such method.
                    Err(Fault::Answered(_)) => Pages::default(),
                    templates => templates?,
                };
                let lines = resources.items.iter().chain(&templates.items).map(resource_line);
                let data = json!({"resources": resources.items, "templates": templates.items});
                Ok(listing(lines, data, notice(resources.is_partial || templates.is_partial)))
            }
            Library::ListPrompts => {
                let Pages { items, is_partial } = list(tool.name(), "prompts").await?;
                let data = json!({"prompts": items});
                Ok(listing(items.iter().map(prompt_line), data, notice(is_partial)))
            }
            Library::ReadResource => {
                let read =
                    self.call(tool.name(), json!({"uri": arguments.get("uri")}), caller).await?;
                Ok(each(&read["contents"], |part| json!({"type": "resource", "resource": part})))
            }
            Library::GetPrompt => {
                // A prompt takes only text, and a planner may well write a number.
                let values = arguments.get_mut("arguments").and_then(Value::as_object_mut);
                for value in values.into_iter().flat_map(Arguments::values_mut) {
                    *value = value.as_str().map_or_else(|| value.to_string(), String::from).into();
                }
                let prompt = self.call(tool.name(), arguments.into(), caller).await?;
                Ok(each(&prompt["messages"], |message| message["content"].clone()))
            }
        }
    }
}

fn object(properties: Value, required: &[&str]) -> Arguments {
    [("type", json!("object")), ("properties", properties), ("required", json!(required))]
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

fn listing(lines: impl Iterator<Item = String>, mut data: Value, notice: Option<String>) -> Value {
    if let Some(notice) = &notice {
        data["notice"] = json!(notice);
    }
    let lines: Vec<String> = lines.chain(notice).collect();
    json!({"content": [{"type": "text", "text": lines.join("\n")}], "structuredContent": data})
}

fn resource_line(resource: &Value) -> String {
    let parts = ["uri", "uriTemplate", "name"].iter().filter_map(|key| resource[key].as_str());
    parts.collect::<Vec<_>>().join("  ")
}

/// `review(code, style?)  Reviews some code.`
fn prompt_line(prompt: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let argument = |it: &Value| text(&it["name"]) + if it["required"] == true { "" } else { "?" };
    let arguments: Vec<_> =
        prompt["arguments"].as_array().into_iter().flatten().map(argument).collect();
    format!("{}({})  {}", text(&prompt["name"]), arguments.join(", "), text(&prompt["description"]))
}
