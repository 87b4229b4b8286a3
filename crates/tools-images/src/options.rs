//! What can be asked of an image besides its content.

use jipsa_messages::{Problem, problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Provider;

/// Each ratio, with the size that OpenAI draws it in: edges divisible by 16, and within 3:1.
const RATIOS: [Ratio; 14] = [
    Ratio::new("1:1", Some("1024x1024")),
    Ratio::new("16:9", Some("1536x864")),
    Ratio::new("9:16", Some("864x1536")),
    Ratio::new("4:3", Some("1408x1056")),
    Ratio::new("3:4", Some("1056x1408")),
    Ratio::new("3:2", Some("1536x1024")),
    Ratio::new("2:3", Some("1024x1536")),
    Ratio::new("5:4", Some("1280x1024")),
    Ratio::new("4:5", Some("1024x1280")),
    Ratio::new("21:9", Some("1680x720")),
    Ratio::new("4:1", None),
    Ratio::new("1:4", None),
    Ratio::new("8:1", None),
    Ratio::new("1:8", None),
];

#[derive(Clone, Copy)]
pub(crate) struct Ratio {
    pub(crate) name: &'static str,
    pub(crate) size: Option<&'static str>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Thinking {
    Minimal,
    Low,
    Medium,
    High,
}

impl Ratio {
    const fn new(name: &'static str, size: Option<&'static str>) -> Self {
        Self { name, size }
    }

    pub(crate) fn all(provider: Provider) -> impl Iterator<Item = Self> {
        RATIOS.into_iter().filter(move |it| provider == Provider::Gemini || it.size.is_some())
    }

    /// `None` if none was asked for.
    pub(crate) fn parse(text: Option<&str>, provider: Provider) -> Result<Option<Self>, Problem> {
        let find = |text| {
            Self::all(provider).find(|ratio| ratio.name == text).ok_or_else(|| {
                let known: Vec<_> = Self::all(provider).map(|ratio| ratio.name).collect();
                problem!(Invalid: "image_ratio_invalid", value = text, known = known.join(", "))
            })
        };
        text.map(str::trim).filter(|text| !text.is_empty()).map(find).transpose()
    }
}

impl Thinking {
    pub(crate) const ALL: [Self; 4] = [Self::Minimal, Self::Low, Self::Medium, Self::High];
}
