use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use jipsa_locales::korean;
use serde_json::{Map, Value};

use crate::Lang;

type Bundle = FluentBundle<FluentResource>;

macro_rules! source {
    ($lang:literal) => {
        concat!(
            include_str!(concat!("../../../locales/", $lang, "/agent.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/app.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/cures.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/desktop.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/files.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/images.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/models.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/servers.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/service.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/store.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/terminal.ftl")),
            include_str!(concat!("../../../locales/", $lang, "/video.ftl")),
        )
    };
}

static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| bundle("en", source!("en")));
static KOREAN: LazyLock<Bundle> = LazyLock::new(|| bundle("ko", source!("ko")));

/// Formats a message, or one of its attributes.
pub(crate) fn format(
    lang: Lang,
    id: &str,
    attribute: Option<&str>,
    args: &Map<String, Value>,
) -> Option<String> {
    let bundle: &Bundle = match lang {
        Lang::En => &ENGLISH,
        Lang::Ko => &KOREAN,
    };
    let message = bundle.get_message(id)?;
    let pattern = match attribute {
        Some(name) => message.get_attribute(name)?.value(),
        None => message.value()?,
    };
    let args: FluentArgs<'_> = args
        .iter()
        .map(|(name, value)| match value.as_i64() {
            Some(number) => (name, FluentValue::from(number)),
            None => (name, FluentValue::from(value.as_str().unwrap_or_default())),
        })
        .collect();
    Some(bundle.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned())
}

fn bundle(locale: &str, source: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(locale.parse().into_iter().collect());
    // Direction marks would end up in terminals and JSON; neither language needs them.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(source.to_owned()).unwrap_or_else(|(valid, _)| valid);
    bundle.add_resource_overriding(resource);
    let added = bundle.add_function("PARTICLE", |args, _| {
        let word = match args.first() {
            Some(FluentValue::String(word)) => word.clone(),
            Some(FluentValue::Number(number)) => number.as_string(),
            _ => return FluentValue::Error,
        };
        match args.get(1) {
            Some(FluentValue::String(forms)) => korean::particle_after(&word, forms).into(),
            _ => FluentValue::Error,
        }
    });
    debug_assert!(added.is_ok());
    let added = bundle.add_function("SHELL", |args, _| match args.first() {
        Some(FluentValue::String(word)) => shell_word(word).into(),
        Some(number) => number.clone(),
        None => FluentValue::Error,
    });
    debug_assert!(added.is_ok());
    bundle
}

/// Double quotes work in every shell, unless the word has something that they still expand.
fn shell_word(word: &str) -> String {
    let expands = word.contains(['"', '$', '`', '!']) || cfg!(unix) && word.contains('\\');
    match expands {
        false => format!("\"{word}\""),
        true if cfg!(windows) => format!("'{}'", word.replace('\'', "''")),
        true => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::fs;
    use std::path::Path;

    use regex::Regex;

    use super::*;

    /// Each id with the variables that its message and hint use.
    fn entries(source: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        FluentResource::try_new(source.to_owned()).map_err(|(_, errors)| errors).unwrap();
        let heads: Vec<_> = Regex::new(r"(?m)^(\w+) =").unwrap().captures_iter(source).collect();
        let ends = heads.iter().skip(1).map(|head| head.get_match().start()).chain([source.len()]);
        let variable = Regex::new(r"\$(\w+)").unwrap();
        let mut entries = BTreeMap::new();
        for (head, end) in heads.iter().zip(ends) {
            let id = head.get(1).unwrap();
            let body = &source[id.end()..end];
            let variables = variable.captures_iter(body).map(|c| c.extract::<1>().1[0]).collect();
            assert!(entries.insert(id.as_str(), variables).is_none(), "twice: {}", id.as_str());
        }
        entries
    }

    fn code(folder: &Path) -> String {
        let read = |path: &Path| match path.extension() {
            None if path.is_dir() => code(path),
            Some(extension) if extension == "rs" => fs::read_to_string(path).unwrap(),
            _ => String::new(),
        };
        fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
    }

    #[test]
    fn both_languages_say_the_same_things() {
        let mut korean = entries(source!("ko"));
        // English help comes from the doc comments of the commands.
        korean.retain(|id, _| !id.starts_with("help"));
        let english = entries(source!("en"));
        for id in english.keys().chain(korean.keys()) {
            assert_eq!(english.get(id), korean.get(id), "{id}");
        }
    }

    #[test]
    fn the_code_uses_exactly_the_messages_that_exist() {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let code = code(&workspace.join("crates")) + &code(&workspace.join("apps"));
        let call = Regex::new(r#"\b(?:message|problem)!\(\s*(?:\w+:\s*)?"(\w+)""#).unwrap();
        let used: BTreeSet<_> = call.captures_iter(&code).map(|c| c.extract::<1>().1[0]).collect();
        let known: BTreeSet<_> = entries(source!("en")).into_keys().collect();
        assert_eq!(used.symmetric_difference(&known).collect::<Vec<_>>(), [&""; 0]);
    }
}
