use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Kind, Lang, catalog};

/// Something to say, not yet put into a language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Message {
    id: String,
    args: Map<String, Value>,
}

impl Message {
    /// Prefer [`message!`](crate::message), whose ids a test checks against the catalogues.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), args: Map::new() }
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

    /// The words, if this language's catalogue has them.
    pub fn lookup(&self, lang: Lang) -> Option<String> {
        catalog::format(lang, &self.id, None, &self.args)
    }
}

/// Something that went wrong: a message whose id is a stable error code.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    #[serde(default)]
    kind: Kind,
    #[serde(flatten)]
    message: Box<Message>,
}

impl Problem {
    pub fn new(kind: Kind, message: Message) -> Self {
        Self { kind, message: Box::new(message) }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn code(&self) -> &str {
        &self.message.id
    }

    /// The texts filled into the message: all that it says beyond the catalogue's own words.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        self.message.args.values().map(text)
    }

    pub fn report(&self, lang: Lang) -> Report {
        Report {
            code: self.message.id.clone(),
            kind: self.kind,
            message: self.message.render(lang),
            hint: catalog::format(lang, &self.message.id, Some("hint"), &self.message.args),
        }
    }
}

impl From<Message> for Problem {
    fn from(message: Message) -> Self {
        Self::new(Kind::Failed, message)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report(Lang::En).fmt(f)
    }
}

impl std::error::Error for Problem {}

/// A [`Problem`] in words, as events and `--json` output carry it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    pub code: String,
    #[serde(default)]
    pub kind: Kind,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "\n{hint}"))
    }
}
