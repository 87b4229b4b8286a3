//! A provider's own search of the web.

use std::collections::HashSet;

use jipsa_messages::{Cure, Problem, problem};
use serde_json::Value;
use url::Url;

use crate::{Provider, Target};

const MOST_SOURCES: usize = 8;
/// Groq searches with a model of its own, and not with a tool.
const GROQS_SEARCHER: &str = "groq/compound";

/// A page that a search drew on.
#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    pub title: String,
    /// An http or https address.
    pub url: String,
}

/// The model that searches for the user of this one.
pub(crate) fn target(own: &Target) -> Result<Target, Problem> {
    let mut target = own.clone();
    match own.model.provider {
        Provider::Gemini | Provider::OpenAi | Provider::Anthropic => {}
        Provider::Groq => GROQS_SEARCHER.clone_into(&mut target.model.name),
        Provider::Ollama | Provider::Compatible => {
            let problem = problem!(Invalid: "model_cannot_search", model = own.model);
            return Err(problem.with_cure(Cure::SetUpModel));
        }
    }
    Ok(target)
}

/// Each provider keeps them in another place of its reply, but all as a title beside an address.
pub(crate) fn sources(reply: &Value) -> Vec<Source> {
    let mut mentions = Vec::new();
    gather(reply, &mut mentions);
    // Anthropic lists all that it found, before the few that it cites.
    mentions.sort_by_key(|(mention, _)| mention["cited_text"].is_null());
    let source = |(mention, url): (&Value, Url)| {
        let title = mention["title"].as_str().filter(|title| !title.is_empty()).or(url.host_str());
        Source { title: title.unwrap_or_default().to_owned(), url: url.to_string() }
    };
    let mut seen = HashSet::new();
    mentions.retain(|(_, url)| seen.insert(url.clone()));
    mentions.into_iter().take(MOST_SOURCES).map(source).collect()
}

fn gather<'a>(value: &'a Value, mentions: &mut Vec<(&'a Value, Url)>) {
    let address = value["url"].as_str().or(value["uri"].as_str());
    let url = address.filter(|_| value.get("title").is_some()).and_then(|it| Url::parse(it).ok());
    match (url, value) {
        (Some(url), _) if matches!(url.scheme(), "http" | "https") => mentions.push((value, url)),
        (_, Value::Array(items)) => items.iter().for_each(|item| gather(item, mentions)),
        (_, Value::Object(fields)) => fields.values().for_each(|field| gather(field, mentions)),
        _ => {}
    }
}
