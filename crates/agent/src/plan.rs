use std::fmt;

use jiff::civil::DateTime;
use jipsa_hub::Arguments;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::reference::{Reference, Root};

/// Chooses among results. A model call without tools.
pub(crate) const PICK: &str = "pick";
/// Writes text from results. A model call without tools.
pub(crate) const COMPOSE: &str = "compose";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Plan {
    pub steps: Vec<Step>,
    pub then: Then,
    /// The reply of a plan with nothing to do, or else what it leaves undone.
    pub say: String,
    /// When it is to run, if not now: a local ISO date and time, or an ISO duration.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    /// An RRULE.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeat: Option<String>,
}

/// This is a stored format: a field may be added, with a default, and any other change needs a
/// migration in `store`.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Routine {
    pub name: String,
    /// What the user first asked, which is what an answer replies to.
    pub sentence: String,
    pub plan: Plan,
    /// The local time from which the plan's dates were worked out. They move on at each run.
    #[serde(default)]
    #[schemars(with = "Option<String>")]
    pub planned_at: Option<DateTime>,
    /// Each parameter, with the value that it had when the routine was saved.
    pub params: Arguments,
    /// Whether outside text had a say in the plan, and the user has yet to approve it.
    pub exposed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Step {
    pub id: String,
    pub tool: String,
    pub args: Arguments,
    /// A reference to a list: the step runs once for each element.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub each: Option<String>,
}

/// What follows the steps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Then {
    /// The reply is made from the results, with no model.
    #[default]
    Done,
    /// A model writes the reply.
    Answer,
    /// The planner plans again, with the results in view.
    Continue,
}

/// Who made a plan.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    #[default]
    Rules,
    Model,
    Routine,
}

impl From<Source> for jipsa_store::Origin {
    fn from(source: Source) -> Self {
        match source {
            Source::Rules => Self::Rules,
            Source::Model => Self::Model,
            Source::Routine => Self::Routine,
        }
    }
}

/// A plan as models write it, who leave out what the schema doesn't force.
#[derive(Deserialize)]
struct Written {
    #[serde(default)]
    steps: Vec<WrittenStep>,
    then: Option<Then>,
    say: Option<String>,
    at: Option<String>,
    repeat: Option<String>,
}

#[derive(Deserialize)]
struct WrittenStep {
    id: Option<String>,
    tool: String,
    #[serde(default, alias = "arguments")]
    args: Value,
    each: Option<String>,
}

impl Plan {
    /// Small and closed, with arguments as a string, which is what strict providers accept.
    pub(crate) fn schema() -> Value {
        let text = json!({"type": "string"});
        let step = closed(json!({"id": text, "tool": text, "args": text, "each": text}));
        closed(json!({
            "steps": {"type": "array", "items": step},
            "then": {"type": "string", "enum": ["done", "answer", "continue"]},
            "say": text,
            "at": text,
            "repeat": text,
        }))
    }

    pub(crate) fn tools(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().map(|step| step.tool.as_str())
    }

    pub(crate) fn is_for_later(&self) -> bool {
        self.at.is_some() || self.repeat.is_some()
    }

    /// Whether any step refers to the result of the step `id`.
    pub(crate) fn uses(&self, id: &str) -> bool {
        self.steps.iter().any(|step| step.mentions(id))
    }

    /// The error is for the planner to read.
    pub(crate) fn parse(reply: &str) -> Result<Self, String> {
        let written: Written = serde_json::from_str(unfenced(reply))
            .map_err(|cause| format!("the reply is not a JSON plan ({cause})"))?;
        let step = |(number, step): (usize, WrittenStep)| {
            let id = step.id.filter(|id| !id.is_empty()).unwrap_or_else(|| format!("s{number}"));
            let args = match step.args {
                Value::Null => Ok(Arguments::new()),
                Value::String(text) if text.trim().is_empty() => Ok(Arguments::new()),
                Value::String(text) => serde_json::from_str(&text),
                args => serde_json::from_value(args),
            };
            let args =
                args.map_err(|cause| format!("{id}: args is not a JSON object ({cause})"))?;
            Ok(Step { id, tool: step.tool, args, each: step.each.filter(|each| !each.is_empty()) })
        };
        Ok(Self {
            steps: (1..).zip(written.steps).map(step).collect::<Result<_, String>>()?,
            then: written.then.unwrap_or_default(),
            say: written.say.unwrap_or_default(),
            at: written.at.filter(|at| !at.trim().is_empty()),
            repeat: written.repeat.filter(|rule| !rule.trim().is_empty()),
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  {} {}", self.id, self.tool, json!(self.args))?;
        self.each.iter().try_for_each(|list| write!(f, "  each {list}"))
    }
}

impl Step {
    /// Whether it refers to the result of the step `id`.
    pub(crate) fn mentions(&self, id: &str) -> bool {
        let texts = self.strings().into_iter().map(|(_, text)| text).chain(self.each.as_deref());
        let paths = texts.flat_map(|text| text.match_indices("$.").map(|(at, _)| &text[at..]));
        paths.filter_map(Reference::parse).any(|reference| reference.root == Root::Name(id))
    }

    pub(crate) fn reads_attachments(&self) -> bool {
        self.to_string().contains("$.ctx.attachments")
    }

    /// Every string in the arguments, at any depth, with its JSON pointer.
    pub(crate) fn strings(&self) -> Vec<(String, &str)> {
        let child = |parent: &str, key: &str| {
            format!("{parent}/{}", key.replace('~', "~0").replace('/', "~1"))
        };
        let mut pending: Vec<_> =
            self.args.iter().map(|(key, value)| (child("", key), value)).collect();
        let mut strings = Vec::new();
        while let Some((at, value)) = pending.pop() {
            match value {
                Value::String(text) => strings.push((at, text.as_str())),
                Value::Array(items) => {
                    pending.extend(
                        items.iter().enumerate().map(|(n, item)| (format!("{at}/{n}"), item)),
                    );
                }
                Value::Object(fields) => {
                    pending.extend(fields.iter().map(|(key, field)| (child(&at, key), field)));
                }
                _ => {}
            }
        }
        strings
    }

    /// The arguments, with each value that is no list or object replaced by `change` of it.
    pub(crate) fn map_leaves<E>(
        &self,
        mut change: impl FnMut(&Value) -> Result<Value, E>,
    ) -> Result<Arguments, E> {
        fn map<E>(
            value: &Value,
            change: &mut impl FnMut(&Value) -> Result<Value, E>,
        ) -> Result<Value, E> {
            match value {
                Value::Array(items) => items.iter().map(|item| map(item, change)).collect(),
                Value::Object(fields) => fields
                    .iter()
                    .map(|(key, field)| Ok((key.clone(), map(field, change)?)))
                    .collect(),
                leaf => change(leaf),
            }
        }
        self.args.iter().map(|(key, value)| Ok((key.clone(), map(value, &mut change)?))).collect()
    }
}

/// The schema of an object that has exactly these properties.
pub(crate) fn closed(properties: Value) -> Value {
    let required: Vec<&String> =
        properties.as_object().into_iter().flat_map(|p| p.keys()).collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

/// Servers that ignore the response format still tend to send JSON, inside a Markdown fence.
pub(crate) fn unfenced(reply: &str) -> &str {
    let fenced = reply.split_once("```").filter(|_| !reply.trim_start().starts_with('{'));
    let inside = fenced.and_then(|(_, rest)| Some(rest.rsplit_once("```")?.0));
    inside.map_or(reply, |inside| inside.trim_start_matches("json"))
}
