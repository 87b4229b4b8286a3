use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Cure, Kind, Lang, Message, catalog};

/// The arguments that hold another program's words.
const QUOTED: [&str; 2] = ["cause", "stderr"];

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

    pub fn with_cure(self, cure: Cure) -> Self {
        Self::new(self.kind, self.message.with_cure(cure))
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn cure(&self) -> Option<&Cure> {
        self.message.cure.as_ref()
    }

    /// For scripts and records. To decide anything, use [`kind`](Self::kind).
    pub fn code(&self) -> &str {
        &self.message.id
    }

    pub fn args(&self) -> &Map<String, Value> {
        &self.message.args
    }

    /// The texts filled into the message: all that it says beyond the catalogue's own words.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        self.message.args.values().map(text)
    }

    pub fn report(&self, lang: Lang) -> Report {
        let Message { id, args, cure } = &*self.message;
        let message = self.message.render(lang);
        let advice = catalog::format(lang, id, Some("hint"), args);
        let command = self.cure().map(|cure| cure.command().render(lang));
        let hint = advice.iter().cloned().chain(command).reduce(|all, next| all + " " + &next);
        let mut quoted = QUOTED.iter().filter_map(|name| args.get(*name)?.as_str());
        let quote = quoted.any(|text| text.contains('\n')).then_some(message.as_str());
        let quote = quote.and_then(Quote::of).map(Box::new);
        let cure = cure.clone().map(Box::new);
        Report { code: id.clone(), kind: self.kind, message, hint, advice, cure, quote }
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

/// A problem in words, as events and `--json` output carry it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    pub code: String,
    #[serde(default)]
    pub kind: Kind,
    pub message: String,
    /// For a terminal: `advice`, and then `cure` as a command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// What would help, in words that name no command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cure: Option<Box<Cure>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quote: Option<Box<Quote>>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "\n{hint}"))
    }
}

/// The two parts of a message that ends in lines of another program's output.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Quote {
    pub sentence: String,
    pub output: String,
}

impl Quote {
    fn of(message: &str) -> Option<Self> {
        let (sentence, output) = message.trim().split_once('\n')?;
        Some(Self { sentence: sentence.to_owned(), output: output.to_owned() })
    }
}
