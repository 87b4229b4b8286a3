use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Cure, Lang, catalog};

/// Something to say, not yet put into a language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub(crate) id: String,
    pub(crate) args: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cure: Option<Cure>,
}

impl Message {
    /// Prefer [`message!`](crate::message), whose ids a test checks against the catalogues.
    pub fn new(id: impl Into<String>) -> Self {
        Self::of(id, Map::new())
    }

    pub fn of(id: impl Into<String>, args: Map<String, Value>) -> Self {
        Self { id: id.into(), args, cure: None }
    }

    /// Adds what the user can do about it, which shows once it is reported as a [`Problem`](crate::Problem).
    pub fn with_cure(self, cure: Cure) -> Self {
        Self { cure: Some(cure), ..self }
    }

    /// Adds an argument. Plain integers stay numbers, so that plural forms can select on them.
    pub fn with(mut self, name: &str, value: &dyn fmt::Display) -> Self {
        let text = value.to_string();
        let number = text.parse::<i32>().ok().filter(|number| number.to_string() == text);
        self.args.insert(name.to_owned(), number.map_or(Value::String(text), Value::from));
        self
    }

    /// The words, or the id if no catalogue has them.
    pub fn render(&self, lang: Lang) -> String {
        self.lookup(lang).unwrap_or_else(|| self.id.clone())
    }

    /// The words, if this language's catalogue has them. An argument that is lacking shows as `…`.
    pub fn lookup(&self, lang: Lang) -> Option<String> {
        catalog::format(lang, &self.id, None, &self.args)
    }
}
