//! The files that come closest when none matches. They are withheld as secrets are: the user sees
//! them, and no model or reference does.

use jipsa_hub::Tool;
use serde_json::{Value, json};

use crate::output::Output;
use crate::record::{Ran, Record};
use crate::secrets::Secrets;

/// The field of a built-in's result that holds them.
pub(crate) const NEAR: &str = "near";

/// Whether a planner is told of this field of a tool's result.
pub(crate) fn is_planned_with(tool: &Tool, field: &str) -> bool {
    !tool.is_built_in() || field != NEAR
}

impl Output {
    pub(crate) fn has_guesses(&self) -> bool {
        let has_some = |result: &Value| result[NEAR][0].is_object();
        let is_ours = self.origin.authors.iter().all(|author| author.server.is_none());
        match self.data.as_ref().filter(|_| is_ours) {
            Some(Value::Array(results)) => results.iter().any(has_some),
            result => result.is_some_and(has_some),
        }
    }

    /// Takes them out of what anyone but the user gets of one call's result.
    pub(crate) fn withholding_guesses(self) -> Self {
        if !self.has_guesses() {
            return self;
        }
        let Self { mut data, text, .. } = self.concealed();
        data.iter_mut().for_each(|data| data[NEAR] = json!([]));
        // The text begins with a line that says that nothing matches.
        let text = text.lines().next().unwrap_or_default().to_owned();
        Self { secrets: Secrets::Hidden((data, text).into()), ..self }
    }
}

impl Record {
    /// The texts of the results that are guesses.
    pub(crate) fn guesses(&self) -> impl Iterator<Item = &str> {
        let outputs = self.ran.iter().filter_map(Ran::output);
        outputs.filter(|output| output.has_guesses()).map(|output| output.text.trim())
    }
}
