//! Results, attachments and replies as a model or a server gets them: with their secrets hidden.

use std::borrow::Cow;

use jipsa_hub::ToolResult;
use jipsa_secrets::{conceal, conceal_json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::event::Status;
use crate::output::Output;
use crate::plan::Then;
use crate::record::{Attachment, Ran, Record};

/// What is known of the secrets in an [`Output`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Secrets {
    /// They are sought when it is used.
    #[default]
    Unknown,
    None,
    /// Its data and its text without them.
    Hidden(Box<(Option<Value>, String)>),
}

impl Secrets {
    /// A built-in has seen the whole file, where a passage alone might not show a secret for one.
    pub(crate) fn told_by(result: &ToolResult) -> Self {
        let concealed = result.concealed();
        concealed.map_or(Self::None, |it| Self::Hidden((it.data(), it.text()).into()))
    }

    pub(crate) fn sought_in(data: Option<&Value>, text: &str, file: &str) -> Self {
        let mut data = data.cloned();
        let in_data = data.as_mut().is_some_and(|data| conceal_json(data, file));
        // Within JSON, a line's end is an escape, which hides where a label starts.
        let concealed = match serde_json::from_str(text) {
            Ok(mut json @ (Value::Object(_) | Value::Array(_))) => {
                if conceal_json(&mut json, file) { json.to_string().into() } else { text.into() }
            }
            _ => conceal(text, file),
        };
        match concealed {
            Cow::Borrowed(_) if !in_data => Self::None,
            text => Self::Hidden((data, text.into_owned()).into()),
        }
    }

    /// Those of the output that `join` makes of `parts`.
    pub(crate) fn of_parts(
        parts: &[Output],
        join: impl Fn(&[Output]) -> (Option<Value>, String),
    ) -> Self {
        if parts.iter().all(|part| part.secrets == Self::None) {
            return Self::None;
        }
        Self::Hidden(join(&parts.iter().map(Output::concealed).collect::<Vec<_>>()).into())
    }
}

impl Output {
    pub(crate) fn concealed(&self) -> Self {
        let secrets = match &self.secrets {
            Secrets::Unknown => Secrets::sought_in(self.data.as_ref(), &self.text, ""),
            known => known.clone(),
        };
        let mut origin = self.origin.clone();
        let (data, text) = match secrets {
            Secrets::Hidden(without) => {
                origin.inexact = true;
                *without
            }
            _ => (self.data.clone(), self.text.clone()),
        };
        Self { data, text, origin, secrets: Secrets::None }
    }
}

impl Attachment {
    pub(crate) fn concealed(&self) -> Self {
        let Self { name, path, text } = self;
        Self { name: name.clone(), path: path.clone(), text: conceal(text, name).into_owned() }
    }
}

impl Record {
    pub(crate) fn concealed_reply(&self) -> String {
        let outputs = || self.ran.iter().filter_map(Ran::output);
        let is_written = self.plan.then == Then::Answer && self.status == Status::Ok;
        // A reply that lists results may have cut a secret off from what shows it to be one.
        if !is_written && outputs().any(|output| output.concealed().text != output.text) {
            return outputs().map(|output| output.concealed().text).collect::<Vec<_>>().join("\n");
        }
        conceal(&self.reply, "").into_owned()
    }
}
