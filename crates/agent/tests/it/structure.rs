//! What keeps a new tool to one file, and the agent readable from the bottom up.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

const CRATES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Every file below `path`, with its text up to its tests.
fn sources(path: PathBuf) -> Vec<(PathBuf, String)> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) if path.ends_with("fuzz.rs") || path.ends_with("tests.rs") => Vec::new(),
        Err(_) => {
            let text = fs::read_to_string(&path).unwrap();
            vec![(path, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())]
        }
    }
}

fn captured(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|it| it[1].to_owned()).collect()
}

#[test]
fn no_module_imports_one_that_imports_it() {
    let root = Path::new(CRATES).join("agent/src");
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (path, text) in sources(root.clone()) {
        let top = Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap());
        let module = top.file_stem().unwrap().to_str().unwrap();
        let used = captured(r"use crate::(\w+|\{)", &text);
        assert!(
            used.iter().all(|it| it.starts_with(char::is_lowercase)),
            "{path:?} hides its imports"
        );
        imports
            .entry(module.into())
            .or_default()
            .extend(used.into_iter().filter(|it| it != module));
    }
    while let Some((leaf, _)) =
        imports.iter().find(|(_, used)| used.iter().all(|it| !imports.contains_key(it)))
    {
        imports.remove(&leaf.clone());
    }
    assert_eq!(imports, BTreeMap::new());
}

#[test]
fn the_agent_names_no_built_in_tool() {
    let crates = fs::read_dir(CRATES).unwrap().map(|entry| entry.unwrap().path());
    let tools = crates.map(|it| it.join("src/tools")).filter(|it| it.is_dir()).flat_map(sources);
    let names: Vec<_> =
        tools.flat_map(|(_, text)| captured(r#"const NAME: .* = "(\w+)";"#, &text)).collect();
    assert!(names.len() > 20, "{names:?}");
    for (path, text) in sources(Path::new(CRATES).join("agent/src")) {
        // A name such as `remember` is also a plain word, which a comment may use.
        let is_named = |name: &&String| {
            text.contains(&if name.contains('_') {
                name.to_string()
            } else {
                format!("\"{name}\"")
            })
        };
        assert_eq!(names.iter().find(is_named), None, "{path:?}");
    }
}
