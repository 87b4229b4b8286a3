//! The secrets of one server, to be kept out of whatever it says back.

use std::sync::Arc;

use jipsa_secrets::{HIDDEN, may_name_a_secret};
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::form_urlencoded::byte_serialize;

use crate::settings::secrecy::{Purpose, conceal};
use crate::settings::variables;
use crate::{Entry, Variables};

/// Hiding a shorter value wherever it turns up would blot out ordinary words.
const SHORTEST_SECRET: usize = 6;
/// What goes back to the server as it came, and is never shown.
const HANDLES: [&str; 3] = ["nextCursor", "requestState", "taskId"];

/// Its clones share what they learn.
#[derive(Clone, Default)]
pub(crate) struct Scrubber(Arc<Mutex<Vec<(String, Certainty)>>>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Certainty {
    /// It may be a word or an id that a good result needs, as the password `postgres` is.
    Possible,
    Sure,
}

impl Scrubber {
    pub(crate) fn new(written: &Entry, expanded: &Entry, variables: &Variables) -> Self {
        let scrubber = Self::default();
        let note = |label: &str, secret: &str| {
            // Where a secret with a space in it ends is a guess.
            let unescaped = percent_decode_str(secret).decode_utf8_lossy();
            for text in [secret, &unescaped].into_iter().chain(secret.split(' ')) {
                let is_made_up = text.len() >= 20 || text.contains(|c: char| c.is_ascii_digit());
                let is_sure = may_name_a_secret(label) && is_made_up && text.len() >= 8;
                scrubber.add(text, if is_sure { Certainty::Sure } else { Certainty::Possible });
            }
            String::new()
        };
        conceal(&mut expanded.clone(), Purpose::Showing, note);
        for (_, text) in written.clone().texts_mut() {
            for hidden in variables::hidden(text) {
                note("secret", &hidden.value());
            }
            for mention in variables::mentions(text, variables) {
                if let (true, Ok(value)) =
                    (may_name_a_secret(mention.name), mention.value(variables))
                {
                    note(mention.name, &value);
                }
            }
        }
        scrubber
    }

    /// A token that was issued for the server.
    pub(crate) fn learn(&self, token: &str) {
        self.add(token, Certainty::Sure);
    }

    pub(crate) fn scrub(&self, text: &str) -> String {
        self.without(text, Certainty::Possible).unwrap_or_else(|| text.to_owned())
    }

    pub(crate) fn scrub_value(&self, value: &mut Value) {
        self.walk(value, Certainty::Possible);
    }

    /// Tells whether a JSON-RPC message had any. A failure loses even what only may be a secret.
    pub(crate) fn scrub_message(&self, message: &mut Value) -> bool {
        let is_failure = |it: &Value| !it["error"].is_null() || it["result"]["isError"] == true;
        // The outcome of a task lies one level down.
        let has_failed = is_failure(message) || is_failure(&message["result"]);
        let least = if has_failed { Certainty::Possible } else { Certainty::Sure };
        let mut has_any = false;
        for part in ["result", "error", "params"] {
            let fields = message.get_mut(part).and_then(Value::as_object_mut).into_iter().flatten();
            for (_, value) in fields.filter(|(key, _)| !HANDLES.contains(&key.as_str())) {
                has_any |= self.walk(value, least);
            }
        }
        has_any
    }

    fn walk(&self, value: &mut Value, least: Certainty) -> bool {
        let each = |has_any, value: &mut Value| self.walk(value, least) | has_any;
        match value {
            Value::String(text) => self.without(text, least).map(|clean| *text = clean).is_some(),
            Value::Array(items) => items.iter_mut().fold(false, each),
            Value::Object(fields) => fields.values_mut().fold(false, each),
            _ => false,
        }
    }

    /// `None` if it has none.
    fn without(&self, text: &str, least: Certainty) -> Option<String> {
        let secrets = self.0.lock();
        let found =
            secrets.iter().filter(|(it, certainty)| *certainty >= least && text.contains(it));
        found
            .fold(None, |clean, (it, _)| Some(clean.as_deref().unwrap_or(text).replace(it, HIDDEN)))
    }

    fn add(&self, secret: &str, certainty: Certainty) {
        if secret.len() < SHORTEST_SECRET {
            return;
        }
        let quoted = json!(secret).to_string();
        let in_json = quoted[1..quoted.len() - 1].to_owned();
        let mut secrets = self.0.lock();
        secrets.extend(
            [secret.to_owned(), in_json, byte_serialize(secret.as_bytes()).collect()]
                .map(|spelling| (spelling, certainty)),
        );
        // The longest goes first, since one secret may hold another.
        secrets.sort_by(|a, b| (b.0.len(), b).cmp(&(a.0.len(), a)));
        secrets.dedup();
    }
}
