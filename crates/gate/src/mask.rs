//! Keeps secrets, and bulk, out of the log.

use jipsa_hub::{Arguments, Variables};
use jipsa_messages::clip;
use jipsa_secrets::{HIDDEN, conceal_json, names_a_secret};
use serde_json::Value;

const LONGEST_TEXT: usize = 500;
const LONGEST_ENTRY: usize = 4096;
/// Hiding a shorter value would blot out ordinary words.
const SHORTEST_SECRET: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct Mask {
    secrets: Vec<String>,
}

impl Mask {
    /// Also hides, wherever they turn up, the values of variables that are named like secrets.
    pub fn new(variables: &Variables) -> Self {
        let secrets = variables.iter().filter(|(name, _)| names_a_secret(name));
        let secrets = secrets.map(|(_, value)| value.clone());
        Self { secrets: secrets.filter(|value| value.len() >= SHORTEST_SECRET).collect() }
    }

    pub(crate) fn arguments(&self, arguments: &Arguments) -> Value {
        let mut masked = Value::Object(arguments.clone());
        conceal_json(&mut masked, "");
        self.shorten(&mut masked);
        match masked.to_string() {
            text if text.len() > LONGEST_ENTRY => clip(&text, LONGEST_ENTRY).into(),
            _ => masked,
        }
    }

    /// The known values go first, since a cut could leave half of one.
    fn shorten(&self, value: &mut Value) {
        match value {
            Value::String(text) => {
                let hide = |text: String, secret: &String| text.replace(secret, HIDDEN);
                *text = clip(&self.secrets.iter().fold(text.clone(), hide), LONGEST_TEXT);
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.shorten(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.shorten(field)),
            _ => {}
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
            "notes": ["use sk-abcdefghijklmnop now", "it is plain-looking", "Bearer abc.def9", "비번 0417"],
        });
        let expected = json!({
            "auth": {"apiKey": "***", "max_tokens": 5},
            "url": "https://me:***@a.example/?access_token=***&q=환율",
            "notes": ["use *** now", "it is ***", "Bearer ***", "비번 ***"],
        });
        assert_eq!(mask.arguments(arguments.as_object().unwrap()), expected);
    }

    #[test]
    fn an_entry_is_bounded() {
        let arguments = json!({"lines": vec!["가".repeat(10_000); 100]});
        let masked = Mask::default().arguments(arguments.as_object().unwrap());
        assert!(masked.as_str().unwrap().len() <= LONGEST_ENTRY + "…".len());
    }
}
