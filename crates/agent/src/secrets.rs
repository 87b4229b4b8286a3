//! Results, attachments and replies as a model or a server gets them: with their secrets hidden.

use std::borrow::Cow;

use jipsa_hub::ToolResult;
use jipsa_secrets::{conceal, conceal_json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::event::Status;
use crate::output::Output;
use crate::record::{Attachment, Ran, Record};

/// What is known of the secrets in an [`Output`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Secrets {
    /// They are sought when it is used.
    #[default]
    Unknown,
    None,
    /// Its data and its text without them, and without any [guesses](crate::guesses).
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
    pub(crate) fn revealed(&self) -> Self {
        let mut output = self.clone();
        output.origin.revealed = self.secrets != Secrets::None;
        output
    }

    pub(crate) fn concealed(&self) -> Self {
        let mut origin = self.origin.clone();
        let (data, text) = match self.found_secrets().into_owned() {
            Secrets::Hidden(without) => {
                origin.inexact = true;
                *without
            }
            _ => (self.data.clone(), self.text.clone()),
        };
        Self { data, text, origin, secrets: Secrets::None }
    }

    fn has_secret_in_text(&self) -> bool {
        matches!(&*self.found_secrets(), Secrets::Hidden(without) if without.1 != self.text)
    }

    fn found_secrets(&self) -> Cow<'_, Secrets> {
        match &self.secrets {
            Secrets::Unknown => Cow::Owned(Secrets::sought_in(self.data.as_ref(), &self.text, "")),
            known => Cow::Borrowed(known),
        }
    }
}

impl Attachment {
    pub(crate) fn concealed(&self) -> Self {
        let text = conceal(&self.text, &self.name).into_owned();
        let inexact = self.inexact || text != self.text;
        Self { name: self.name.clone(), path: self.path.clone(), text, inexact }
    }
}

impl Record {
    /// Whether any of its results holds one.
    pub(crate) fn has_secrets(&self) -> bool {
        self.ran.iter().filter_map(Ran::output).any(Output::has_secret_in_text)
    }

    pub(crate) fn concealed_reply(&self) -> String {
        let outputs = || self.ran.iter().filter_map(Ran::output);
        // A reply that lists results may have parted a secret from what shows it to be one.
        let lists_secrets = match self.status {
            Status::Ok => !self.is_answered() && self.has_secrets(),
            // It may also tell of calls whose step has no result.
            _ => self.ran.iter().any(|ran| ran.step.each.is_some()) || self.has_secrets(),
        };
        if lists_secrets {
            let error = self.error.iter().map(|error| conceal(&error.message, "").into_owned());
            let texts = outputs().map(|output| output.concealed().text).chain(error);
            return texts.collect::<Vec<_>>().join("\n");
        }
        conceal(&self.reply, "").into_owned()
    }
}
