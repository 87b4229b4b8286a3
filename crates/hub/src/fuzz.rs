//! Any text in a setting, and any file of another client's.

use std::path::Path;

use jipsa_testkit::fuzz::Target;
use serde_json::{Value, json};

use crate::exchange::{Found, Origin, Shape, Values, export, is_same_server, read};
use crate::settings::variables::{expand, foreign, mentions};
use crate::settings::{parse, rewritten};
use crate::{Entry, Variables, Written, form};

/// One letter, so that no text can put it together from parts.
const SECRET: &str = "\u{10FFFD}";

fn environment() -> Variables {
    let all = [("HOME", "/home/minji"), ("EMPTY", ""), ("OUTER", "${INNER}"), ("INNER", SECRET)];
    all.map(|(name, value)| (name.into(), value.into())).into()
}

#[test]
fn variables() {
    let samples =
        ["%HOME%/한 ${env:OUTER}", "${NONE:-a${EMPTY:-${OUTER}}}", "%ED%95%9C ${input:key} $5"];
    let words = ["${", "}", ":-", "%", "$", "env:", "OUTER", "NONE", "${NONE:-", "é", "(x86)"];
    Target { samples: &samples, words: &words, property: setting }.check(5_000);
}

/// Only what it mentions is filled in or found missing, so the user can be told of each.
fn setting(text: &str) {
    let variables = environment();
    let named: Vec<&str> = mentions(text, &variables).iter().map(|it| it.name).collect();
    match expand(text, &variables) {
        Ok(expanded) if named.is_empty() => assert_eq!(expanded, text),
        Ok(_) if text.contains(SECRET) => {}
        Ok(expanded) => assert!(named.contains(&"INNER") || !expanded.contains(SECRET)),
        Err(name) => assert!(named.contains(&name) && !variables.contains_key(name)),
    }
    assert!(foreign(text).is_none_or(|inside| text.contains(&format!("${{{inside}}}"))));
}

#[test]
fn configs() {
    let samples = [
        "// mine\n{\"mcpServers\": {\n  // files\n  \"a\": {\"command\": \"npx -y a\", \"disabled\": true, // off\n \"env\": {\"KEY\": 1}},\n \"b\": {\"url\": \"https://u:p@b.example/mcp?key=${OUTER}\"},}}",
        r#"{"inputs": [{"id": "k", "default": "d"}], "servers": {"a": {"type": "http", "url": "https://a.example", "headers": {"X-Key": "${input:k}"}, "oauth": {"clientId": "i", "scopes": ["s"]}}}}"#,
        r#"{"projects": {"/p": {"mcpServers": {"a": {"command": {"path": "sh", "args": ["-c", "x --token=t"]}, "timeout": "9000", "includeTools": ["t"]}}}}}"#,
        "```json\n\"a\": {\"command\": [\"uvx\", \"mcp-server-a\", \"-H\", \"Authorization: Bearer $KEY\"]},\n```",
        "[mcp_servers.a]\ncommand = 'a'\nenv_vars = ['KEY']\ntool_timeout_sec = 1.5\nbearer_token_env_var = 'T'",
    ];
    let words = r#"{ } [ ] " , : // /* */ ... ${ % \ \u0000 null -1 1e400 "a":{}, "args":[""], "cwd":"${workspaceFolder}", sk- = 한"#;
    let words = Vec::from_iter(words.split(' ').chain(["\n", "\r", " "]));
    Target { samples: &samples, words: &words, property: config }.check(2_000);
}

fn config(text: &str) {
    imported_servers_can_be_saved_shown_and_handed_on(text);
    a_change_leaves_the_rest(text);
}

fn imported_servers_can_be_saved_shown_and_handed_on(text: &str) {
    let variables = environment();
    let origin =
        Origin { label: String::new(), file: None, cwd: Path::new("/"), variables: &variables };
    for Found { name, entry, .. } in read(text, &origin).unwrap_or_default() {
        let json = entry.map_or(Value::Null, |entry| json!(entry));
        let Ok(entry) = Entry::parse(&name, &json) else { continue };
        assert_eq!(json!(entry), json);
        assert!(!entry.trusted && !entry.allow_private);
        assert!(!entry.masked().target().is_empty());
        let is_disclosed = entry.disclosures(&variables).iter().any(|it| it.variable == "INNER");
        let expanded = entry.expanded(&name, &variables).unwrap_or_default();
        let holds_secret = |entry: &Entry| json!(entry).to_string().contains(SECRET);
        assert!(is_disclosed || holds_secret(&entry) || !holds_secret(&expanded));
        for shape in [Shape::Common, Shape::Vscode] {
            let written = Written { name: name.clone(), json: json.clone() };
            let exported = export(vec![written], shape, Values::Plain).document.to_string();
            assert_eq!(read(&exported, &origin).unwrap().len(), 1);
        }
        assert!(is_same_server(&entry, &entry));
        let written = Written { name: name.clone(), json: json.clone() };
        let mut saved = json.clone();
        let untouched = form::read(&written, form::show(&entry)).unwrap();
        assert!(untouched.apply(&name, &mut saved, &variables).unwrap().is_none());
        assert_eq!(saved, json);
    }
}

fn a_change_leaves_the_rest(text: &str) {
    let Ok(mut wanted) = parse(&"", text) else { return };
    let Some(Value::Object(servers)) = wanted.get_mut("mcpServers") else { return };
    servers.retain(|name, entry| name != "a" || !entry.is_object());
    servers.insert("new".into(), json!({"command": text}));
    assert_eq!(parse(&"", &rewritten(&"", text, &wanted).unwrap()), Ok(wanted));
}
