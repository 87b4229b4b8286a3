use std::fmt;
use std::str::FromStr;

use jipsa_messages::{Problem, problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    Gemini,
    OpenAi,
    Anthropic,
    Groq,
    Ollama,
    /// Any server that speaks OpenAI's chat completions.
    Compatible,
}

impl Provider {
    /// In the order in which their keys are looked for.
    pub const ALL: [Self; 6] =
        [Self::Gemini, Self::OpenAi, Self::Anthropic, Self::Groq, Self::Ollama, Self::Compatible];

    pub fn id(self) -> &'static str {
        match self {
            Self::Gemini => "gemini",
            Self::OpenAi => "openai",
            Self::Anthropic => "anthropic",
            Self::Groq => "groq",
            Self::Ollama => "ollama",
            Self::Compatible => "compatible",
        }
    }

    /// A small, cheap model: planning needs no more.
    pub fn default_model(self) -> Option<&'static str> {
        match self {
            Self::Gemini => Some("gemini-3.5-flash-lite"),
            Self::OpenAi => Some("gpt-5.4-mini"),
            Self::Anthropic => Some("claude-haiku-5-5"),
            Self::Groq => Some("openai/gpt-oss-20b"),
            Self::Ollama | Self::Compatible => None,
        }
    }

    pub fn default_url(self) -> Option<&'static str> {
        match self {
            Self::Gemini => Some("https://generativelanguage.googleapis.com/v1beta"),
            Self::OpenAi => Some("https://api.openai.com/v1"),
            Self::Anthropic => Some("https://api.anthropic.com/v1"),
            Self::Groq => Some("https://api.groq.com/openai/v1"),
            Self::Ollama => Some("http://127.0.0.1:11434/v1"),
            Self::Compatible => None,
        }
    }

    /// The environment variables that may hold its key. None for a provider that needs no key.
    pub fn key_variables(self) -> &'static [&'static str] {
        match self {
            Self::Gemini => &["GEMINI_API_KEY", "GOOGLE_API_KEY"],
            Self::OpenAi => &["OPENAI_API_KEY"],
            Self::Anthropic => &["ANTHROPIC_API_KEY"],
            Self::Groq => &["GROQ_API_KEY"],
            Self::Ollama | Self::Compatible => &[],
        }
    }

    pub fn needs_key(self) -> bool {
        !self.key_variables().is_empty()
    }

    /// The page where a person gets a key.
    pub fn key_page(self) -> Option<&'static str> {
        match self {
            Self::Gemini => Some("https://aistudio.google.com/apikey"),
            Self::OpenAi => Some("https://platform.openai.com/api-keys"),
            Self::Anthropic => Some("https://console.anthropic.com/settings/keys"),
            Self::Groq => Some("https://console.groq.com/keys"),
            Self::Ollama | Self::Compatible => None,
        }
    }
}

impl FromStr for Provider {
    type Err = Problem;

    fn from_str(id: &str) -> Result<Self, Problem> {
        Self::ALL.into_iter().find(|provider| provider.id().eq_ignore_ascii_case(id)).ok_or_else(
            || problem!(Invalid: "unknown_provider", name = id, known = Self::ALL.map(Self::id).join(", ")),
        )
    }
}

/// `PROVIDER:NAME`, or a provider alone for its default model.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ModelName {
    pub provider: Provider,
    pub name: String,
}

impl ModelName {
    pub fn new(provider: Provider, name: Option<&str>) -> Result<Self, Problem> {
        let name = name.map(str::trim).filter(|name| !name.is_empty()).or(provider.default_model());
        let name =
            name.ok_or_else(|| problem!(Invalid: "model_name_missing", provider = provider.id()))?;
        Ok(Self { provider, name: name.to_owned() })
    }
}

impl FromStr for ModelName {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let (provider, name) = text.split_once(':').unwrap_or((text, ""));
        Self::new(provider.trim().parse()?, Some(name))
    }
}

impl fmt::Display for ModelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.provider.id(), self.name)
    }
}
