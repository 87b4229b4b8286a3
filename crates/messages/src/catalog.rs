use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::resolver::errors::{ReferenceKind, ResolverError};
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};
use jipsa_locales::korean;
use serde_json::{Map, Value};

use crate::Lang;

type Bundle = FluentBundle<FluentResource>;

/// Each language's code, and all of its messages.
static TEXTS: [(&str, &str); Lang::ALL.len()] = include!(concat!(env!("OUT_DIR"), "/texts.rs"));
/// A language is parsed when something is first said in it.
static BUNDLES: [OnceLock<Bundle>; TEXTS.len()] = [const { OnceLock::new() }; _];

/// Formats a message, or one of its attributes.
pub(crate) fn format(
    lang: Lang,
    id: &str,
    attribute: Option<&str>,
    args: &Map<String, Value>,
) -> Option<String> {
    let at = TEXTS.iter().position(|(code, _)| *code == lang.code())?;
    let bundle = BUNDLES[at].get_or_init(|| bundle(TEXTS[at]));
    let message = bundle.get_message(id)?;
    let pattern = match attribute {
        Some(name) => message.get_attribute(name)?.value(),
        None => message.value()?,
    };
    let mut args: FluentArgs<'_> = args
        .iter()
        .map(|(name, value)| match value.as_i64() {
            Some(number) => (name, FluentValue::from(number)),
            None => (name, FluentValue::from(value.as_str().unwrap_or("none"))),
        })
        .collect();
    let mut errors = Vec::new();
    let text = bundle.format_pattern(pattern, Some(&args), &mut errors).into_owned();
    if errors.is_empty() {
        return Some(text);
    }
    for error in errors {
        if let FluentError::ResolverError(ResolverError::Reference(ReferenceKind::Variable {
            id,
        })) = error
        {
            args.set(id, "…");
        }
    }
    Some(bundle.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned())
}

fn bundle((code, text): (&str, &str)) -> Bundle {
    let mut bundle = Bundle::new_concurrent(code.parse().into_iter().collect());
    // Direction marks would end up in terminals and JSON.
    bundle.set_use_isolating(false);
    let resource = FluentResource::try_new(text.to_owned()).unwrap_or_else(|(valid, _)| valid);
    bundle.add_resource_overriding(resource);
    let particle = bundle.add_function("PARTICLE", |args, _| match &texts(args)[..] {
        [word, forms] => korean::particle_after(word, forms).into(),
        _ => FluentValue::Error,
    });
    let shell = bundle.add_function("SHELL", |args, _| match &texts(args)[..] {
        [word] => shell_word(word).into(),
        _ => FluentValue::Error,
    });
    debug_assert!(particle.and(shell).is_ok());
    bundle
}

fn texts(args: &[FluentValue<'_>]) -> Vec<String> {
    let text = |arg: &FluentValue<'_>| match arg {
        FluentValue::String(text) => Some(text.to_string()),
        FluentValue::Number(number) => Some(number.as_string().into_owned()),
        _ => None,
    };
    args.iter().filter_map(text).collect()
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
