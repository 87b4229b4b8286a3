//! The catalogues, and the code that uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use fluent_bundle::FluentResource;
use jipsa_messages::{Cure, Lang, Message};
use regex::Regex;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// The files whose texts the page never shows.
const NOT_FOR_THE_PAGE: [&str; 3] = ["cures.ftl", "help.ftl", "terminal.ftl"];

struct Entry {
    /// `FILE:LINE`
    place: String,
    text: String,
}

/// Each file with this extension, by its path from the project's root.
fn files(folder: &str, extension: &str) -> BTreeMap<String, String> {
    let (mut pending, mut found) = (vec![PathBuf::from(folder)], BTreeMap::new());
    while let Some(path) = pending.pop() {
        let full = Path::new(ROOT).join(&path);
        if full.is_dir() {
            pending.extend(full.read_dir().unwrap().map(|it| path.join(it.unwrap().file_name())));
        } else if path.extension().is_some_and(|it| it == extension) {
            let name = path.to_str().unwrap().replace('\\', "/");
            found.insert(name, fs::read_to_string(full).unwrap());
        }
    }
    found
}

fn place(file: &str, text: &str, at: usize) -> String {
    format!("{file}:{}", text[..at].matches('\n').count() + 1)
}

fn parse(files: &BTreeMap<String, String>) -> Result<BTreeMap<String, Entry>, String> {
    let message = Regex::new(r"(?m)^(\w+) =.*(?:\n+ .*)*").unwrap();
    let mut entries = BTreeMap::new();
    for (file, text) in files {
        if let Err((_, errors)) = FluentResource::try_new(text.clone()) {
            return Err(format!("{}: {}", place(file, text, errors[0].pos.start), errors[0].kind));
        }
        for found in message.captures_iter(text) {
            let place = place(file, text, found.get_match().start());
            let entry = Entry { place: place.clone(), text: found[0].to_owned() };
            if let Some(first) = entries.insert(found[1].to_owned(), entry) {
                return Err(format!("{place}: {} is also at {}", &found[1], first.place));
            }
        }
    }
    Ok(entries)
}

fn entries(lang: Lang) -> BTreeMap<String, Entry> {
    let files = files(&format!("locales/{}/messages", lang.code()), "ftl");
    parse(&files).unwrap_or_else(|fault| panic!("{fault}"))
}

/// The product's Rust, without its tests.
fn sources() -> BTreeMap<String, String> {
    let mut sources = files("crates", "rs");
    sources.extend(files("apps/desktop/src", "rs"));
    let is_test = Regex::new(r"/(tests|testkit)/|/(tests|fuzz)\.rs$").unwrap();
    sources.retain(|file, _| !is_test.is_match(file));
    for text in sources.values_mut() {
        text.truncate(text.find("#[cfg(test)]\nmod tests {").unwrap_or(text.len()));
    }
    sources
}

#[test]
fn a_broken_catalogue_is_reported_with_its_file_and_line() {
    let fault = |text: &str| parse(&[("a.ftl".to_owned(), text.to_owned())].into()).err().unwrap();
    assert!(fault("one = One\ntwo = { $name ]\n").starts_with("a.ftl:2: Expected"));
    assert_eq!(fault("one = One\n\none = Again\n"), "a.ftl:3: one is also at a.ftl:1");
}

#[test]
fn every_language_says_the_same_things() {
    let variable = Regex::new(r"\$\w+").unwrap();
    let variables = |entry: &Entry| -> BTreeSet<String> {
        variable.find_iter(&entry.text).map(|it| it.as_str().to_owned()).collect()
    };
    let english = entries(Lang::En);
    for lang in Lang::ALL {
        let own = entries(lang);
        for (id, Entry { place, .. }) in english.iter().chain(&own) {
            let [english, own] = [&english, &own].map(|it| it.get(id).map(variables));
            assert_eq!(english, own, "{place}: {id} differs in {lang:?}");
            assert!(Message::new(id).lookup(lang).is_some(), "{place}: {id} was not built in");
        }
    }
}

#[test]
fn the_code_uses_exactly_the_messages_that_exist() {
    let code: String = sources().into_values().collect();
    let call = Regex::new(r#"\b(?:message|problem)!\(\s*(?:\w+:\s*)?"(\w+)""#).unwrap();
    let mut used: BTreeSet<_> = call.captures_iter(&code).map(|it| it[1].to_owned()).collect();
    let cures = schemars::schema_for!(Cure).to_value();
    let tags = cures["oneOf"].as_array().unwrap().iter().map(|it| &it["properties"]["type"]);
    used.extend(tags.map(|tag| format!("cure_{}", tag["const"].as_str().unwrap())));
    let mut known: BTreeSet<_> = entries(Lang::En).into_keys().collect();
    // These are found by the names of commands and flags.
    known.retain(|id| id.split('_').next() != Some("help"));
    assert_eq!(used.symmetric_difference(&known).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn nothing_that_can_reach_the_page_names_a_command() {
    let command = Regex::new(r"\bjipsa [a-z]|[\s`]--[a-z]").unwrap();
    let all = Lang::ALL.into_iter().flat_map(entries);
    let all = all.map(|(_, entry)| entry);
    let shown = all.filter(|it| !NOT_FOR_THE_PAGE.iter().any(|file| it.place.contains(file)));
    let naming: Vec<_> = shown.filter(|it| command.is_match(&it.text)).map(|it| it.place).collect();
    assert_eq!(naming, [""; 0], "give these a cure instead");
}

/// Only the crates that talk to a terminal or to another agent may use `terminal.ftl`.
#[test]
fn no_library_says_what_is_meant_for_a_terminal() {
    let mut own = entries(Lang::En);
    own.retain(|_, it| it.place.contains("terminal.ftl") && it.text.contains("jipsa "));
    for (file, text) in sources() {
        let may = file.starts_with("crates/jipsa/") || file.starts_with("crates/service/src/mcp/");
        let used = own.keys().find(|id| text.contains(&format!("\"{id}\"")));
        assert!(may || used.is_none(), "{file}: {used:?}");
    }
}
