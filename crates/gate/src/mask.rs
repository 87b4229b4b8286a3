//! Keeps secrets, and bulk, out of the log.

use std::sync::LazyLock;

use jipsa_hub::{Arguments, Variables};
use jipsa_messages::clip;
use regex::Regex;
use serde_json::Value;

const HIDDEN: &str = "***";
const LONGEST_TEXT: usize = 500;
const LONGEST_ENTRY: usize = 4096;
/// Hiding a shorter value would blot out ordinary words.
const SHORTEST_SECRET: usize = 8;

/// Secrets that give themselves away. The groups are the labels to keep.
static TELLTALES: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(
        r#"(?x-u)
        \b(?:sk-|gsk_|AIza|gh[pousr]_|github_pat_|xox[abp]-|AKIA|eyJ|hf_)[\w.-]{12,}
        | (?i:(bearer\ +|(?:key|token|secret|password|passwd)["']?\ ?[=:]\ ?["']?)) [!\#-%(-~]+
        | (://[\w.-]+:) [!-.0-?A-~]+ (@)
        | -----BEGIN[\ A-Z]*PRIVATE\ KEY----- [[:ascii:]]*
        "#,
    )
});

#[derive(Debug, Clone, Default)]
pub struct Mask {
    secrets: Vec<String>,
}

impl Mask {
    /// Also hides, wherever they turn up, the values of variables that are named like secrets.
    pub fn new(variables: &Variables) -> Self {
        let secrets = variables.iter().filter(|(name, _)| Self::names_a_secret(name));
        let secrets = secrets.map(|(_, value)| value.clone());
        Self { secrets: secrets.filter(|value| value.len() >= SHORTEST_SECRET).collect() }
    }

    /// Whether a field or a variable of this name is likely to hold a secret.
    pub fn names_a_secret(name: &str) -> bool {
        const ENDINGS: &str = "apikey accesskey privatekey secretkey modelkey token secret \
            password passwd passphrase authorization cookie credential credentials";
        // Too short to end any name: `issue_key` and `bypass` are no secrets, nor is `PWD`.
        const VARIABLE_ENDINGS: [&str; 4] = ["_KEY", "_PASS", "_PAT", "_PWD"];
        let folded = name.to_lowercase().replace(['_', '-'], "");
        ENDINGS.split(' ').any(|ending| folded.ends_with(ending))
            || VARIABLE_ENDINGS.iter().any(|ending| name.ends_with(ending))
            || matches!(name, "pwd" | "pass")
    }

    pub(crate) fn arguments(&self, arguments: &Arguments) -> Value {
        let masked = self.value(&Value::Object(arguments.clone()));
        match masked.to_string() {
            text if text.len() > LONGEST_ENTRY => clip(&text, LONGEST_ENTRY).into(),
            _ => masked,
        }
    }

    fn value(&self, value: &Value) -> Value {
        match value {
            Value::String(text) => clip(&self.text(text), LONGEST_TEXT).into(),
            Value::Array(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Object(fields) => {
                let field = |(name, value): (&String, &Value)| match Self::names_a_secret(name) {
                    true => (name.clone(), Value::from(HIDDEN)),
                    false => (name.clone(), self.value(value)),
                };
                fields.iter().map(field).collect()
            }
            _ => value.clone(),
        }
    }

    fn text(&self, text: &str) -> String {
        let text = self.secrets.iter().fold(text.to_owned(), |text, s| text.replace(s, HIDDEN));
        match &*TELLTALES {
            Ok(telltales) => {
                telltales.replace_all(&text, format!("${{1}}${{2}}{HIDDEN}${{3}}")).into()
            }
            Err(_) => HIDDEN.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn secrets_are_hidden_by_name_shape_and_value() {
        let mask = Mask::new(&[("MY_TOKEN".to_owned(), "plain-looking".to_owned())].into());
        let arguments = json!({
            "auth": {"apiKey": "abc", "max_tokens": 5},
            "url": "https://me:hunter2@a.example/?access_token=abc123&q=환율",
            "notes": ["use sk-abcdefghijklmnop now", "it is plain-looking", "Bearer abc.def"],
        });
        let expected = json!({
            "auth": {"apiKey": "***", "max_tokens": 5},
            "url": "https://me:***@a.example/?access_token=***&q=환율",
            "notes": ["use *** now", "it is ***", "Bearer ***"],
        });
        assert_eq!(mask.arguments(arguments.as_object().unwrap()), expected);
    }

    #[test]
    fn a_short_ending_names_a_secret_only_in_a_variable() {
        let secret = ["OPENROUTER_KEY", "DB_PASS", "GITHUB_PAT", "pwd"];
        assert_eq!(secret.map(Mask::names_a_secret), [true; 4]);
        assert_eq!(["issue_key", "bypass", "PWD", "PATH"].map(Mask::names_a_secret), [false; 4]);
    }

    #[test]
    fn an_entry_is_bounded() {
        let arguments = json!({"lines": vec!["가".repeat(10_000); 100]});
        let masked = Mask::default().arguments(arguments.as_object().unwrap());
        assert!(masked.as_str().unwrap().len() <= LONGEST_ENTRY + "…".len());
    }
}
