//! An entry as a form that is read and sent back, and never holds a secret.

use jipsa_messages::{Problem, problem};
use jipsa_secrets::HIDDEN;
use serde_json::{Value, json};

use super::address::host_in;
use super::secrecy::{self, Purpose};
use super::{Edit, Entry, Written};

/// Marks a secret's place, where `***` could be mistaken for the user's own text.
const GAP: &str = "\u{FFFF}";

/// Any variable's or header's value may be a secret, so all are hidden.
pub fn show(entry: &Entry) -> Value {
    let mut shown = entry.masked();
    shown.env.values_mut().chain(shown.headers.values_mut()).for_each(|it| *it = HIDDEN.into());
    json!(shown)
}

/// The change that a form means. What is as it was shown stays exactly as it is written, and a
/// hidden value that can't be told again for certain is asked for.
///
/// A variable or header whose value is `{"from": NAME}` takes the value that `NAME` had.
pub fn read(written: &Written, mut patch: Value) -> Result<Edit, Problem> {
    let entry = written.parse().unwrap_or_default();
    let needed =
        |key: &str| problem!(Invalid: "server_secret_needed", server = written.name, key = key);
    let gaps = Gaps::of(&entry);
    let shown = show(&entry);
    // Sent with another address, it is the user's word about that one.
    let allow_private = patch["allowPrivate"] == true;
    drop_unchanged(&mut patch, &shown);
    if allow_private {
        patch["allowPrivate"] = true.into();
    }

    let mut kept_secrets = Vec::new();
    for group in ["env", "headers"] {
        for (name, value) in
            patch.get_mut(group).and_then(Value::as_object_mut).into_iter().flatten()
        {
            let is_mask = |text: &str| text.starts_with(HIDDEN) || text.ends_with(HIDDEN);
            if let Some(old_name) = value["from"].as_str() {
                *value = written.json[group].get(old_name).ok_or_else(|| needed(name))?.clone();
                kept_secrets.push(name.clone());
            } else if value.as_str().is_some_and(is_mask) {
                return Err(needed(name));
            }
        }
    }
    for key in ["url", "args"] {
        let texts = match patch.get_mut(key) {
            Some(Value::Array(items)) => items.as_mut_slice(),
            Some(text) => std::slice::from_mut(text),
            None => continue,
        };
        kept_secrets.extend(gaps.fill(texts).map_err(|mask| needed(&mask))?);
        keep_spelling(texts, &written.json[key]);
    }
    let mut oauth = patch["oauth"].as_object().into_iter().flatten();
    if let Some((key, _)) = oauth.find(|(_, it)| it.as_str().is_some_and(|it| it.contains(HIDDEN)))
    {
        return Err(needed(key));
    }
    Ok(Edit { patch, kept_secrets })
}

fn drop_unchanged(sent: &mut Value, shown: &Value) {
    let Value::Object(fields) = sent else { return };
    fields.retain(|key, field| {
        drop_unchanged(field, &shown[key]);
        (field.is_null() || *field != shown[key]) && *field != json!({})
    });
}

/// An argument that is written as a number is shown as text, and stays a number.
fn keep_spelling(sent: &mut [Value], written: &Value) {
    for own in written.as_array().into_iter().flatten().filter(|it| !it.is_string()) {
        let text = own.to_string();
        if let Some(same) = sent.iter_mut().find(|it| it.as_str() == Some(&text)) {
            same.clone_from(own);
        }
    }
}

/// The secrets within an entry's address and arguments, each with what tells it from the others.
struct Gaps(Vec<(Context, String)>);

#[derive(PartialEq)]
struct Context {
    /// The word before it, such as `key=` or `--token`.
    label: String,
    /// The sign after it. Text that was typed against a mask is no part of the secret.
    end: Option<char>,
    host: Option<String>,
}

impl Context {
    /// As in `--token ***` and `key=***`.
    fn name(&self) -> String {
        let space = if self.label.ends_with(char::is_alphanumeric) { " " } else { "" };
        format!("{}{space}{HIDDEN}", self.label)
    }
}

impl Gaps {
    fn of(entry: &Entry) -> Self {
        let (url, command, args) = (entry.url.clone(), entry.command.clone(), entry.args.clone());
        let mut marked = Entry { url, command, args, ..Entry::default() };
        let mut secrets = Vec::new();
        secrecy::conceal(&mut marked, Purpose::Showing, |_, secret| {
            secrets.push(secret.to_owned());
            GAP.to_owned()
        });
        let marked: Vec<String> = marked.url.into_iter().chain(marked.args).collect();
        let mut secrets = secrets.into_iter();
        let mut hidden = Vec::new();
        for part in marked.iter().flat_map(|text| text.split_inclusive(GAP)) {
            hidden.extend(part.matches(HIDDEN).map(String::from));
            hidden.extend(part.matches(GAP).filter_map(|_| secrets.next()));
        }
        let shown: Vec<String> = marked.iter().map(|text| text.replace(GAP, HIDDEN)).collect();
        Self(contexts(&shown).into_iter().zip(hidden).collect())
    }

    /// Puts each secret back, and names them. The error names a mask whose secret isn't certain.
    fn fill(&self, sent: &mut [Value]) -> Result<Vec<String>, String> {
        let texts: Vec<String> =
            sent.iter().map(|it| it.as_str().unwrap_or_default().into()).collect();
        let wanted = contexts(&texts);
        let secret = |(at, context): (usize, &Context)| {
            let alike = |contexts: &[Context]| contexts.iter().filter(|it| *it == context).count();
            let fitting: Vec<_> = self.0.iter().filter(|(own, _)| own == context).collect();
            let is_certain = fitting.len() == alike(&wanted);
            is_certain.then(|| &*fitting[alike(&wanted[..at])].1).ok_or_else(|| context.name())
        };
        let secrets: Vec<&str> = wanted.iter().enumerate().map(secret).collect::<Result<_, _>>()?;
        let mut next = secrets.iter().copied();
        for (value, text) in sent.iter_mut().zip(&texts).filter(|(_, text)| text.contains(HIDDEN)) {
            let mut parts = text.split(HIDDEN);
            let head = parts.next().unwrap_or_default().to_owned();
            *value = parts.fold(head, |it, part| it + next.next().unwrap_or(HIDDEN) + part).into();
        }
        let kept = wanted.iter().zip(secrets).filter(|(_, secret)| *secret != HIDDEN);
        Ok(kept.map(|(context, _)| context.name()).collect())
    }
}

/// What to call each mask in these texts.
pub(super) fn mask_names(texts: &[String]) -> impl Iterator<Item = String> {
    contexts(texts).into_iter().map(|context| context.name())
}

/// One for each mask, in order.
fn contexts(texts: &[String]) -> Vec<Context> {
    let is_word = |c: char| c.is_alphanumeric() || "-_".contains(c);
    let mut contexts = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        for (at, _) in text.match_indices(HIDDEN) {
            let before = if at == 0 && index > 0 { &texts[index - 1] } else { &text[..at] };
            let start = before.trim_end_matches(|c| !is_word(c)).trim_end_matches(is_word).len();
            let end = text[at + HIDDEN.len()..].chars().next().filter(|c| !"&;/?@ ".contains(*c));
            contexts.push(Context { label: before[start..].to_owned(), end, host: host_in(text) });
        }
    }
    contexts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variables;

    /// The entry once a form is saved, or the code of the refusal.
    fn saved(entry: &Value, patch: Value) -> Result<Value, String> {
        let mut json = entry.clone();
        let edit = read(&Written { name: "s".into(), json: json.clone() }, patch);
        let outcome = edit.and_then(|edit| edit.apply("s", &mut json, &Variables::new()));
        outcome.map(|_| json).map_err(|problem| problem.code().to_owned())
    }

    fn arguments(before: &str, sent: &str) -> Result<String, String> {
        let words = |line: &str| json!(line.split(' ').collect::<Vec<_>>());
        let entry =
            saved(&json!({"command": "x", "args": words(before)}), json!({"args": words(sent)}))?;
        Ok(Entry::parse("s", &entry).unwrap().args.join(" "))
    }

    #[test]
    fn each_mask_gets_its_own_secret_back() {
        for (before, sent, expected) in [
            ("--token A --api-key B", "--api-key ***", "--api-key B"),
            ("--token A --api-key B", "--api-key *** -v --token ***", "--api-key B -v --token A"),
            (
                "pg://me:A@a/1 pg://me:B@b/1",
                "pg://me:***@b/2 pg://me:***@a/1",
                "pg://me:B@b/2 pg://me:A@a/1",
            ),
            ("Pwd=A;Port=1;%X%", "Port=2;Pwd=***;%X%", "Port=2;Pwd=A;%X%"),
            ("a=${KEY:-A}", "b=${KEY:-***}", "b=${KEY:-A}"),
            ("/*** --token A", "/*** -v --token ***", "/*** -v --token A"),
        ] {
            assert_eq!(arguments(before, sent).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn a_mask_that_is_not_certain_is_never_saved() {
        for (before, sent) in [
            ("--token A", "--token ***NEW"),
            ("--token A", "--token NEW***"),
            ("--token A", "--other ***"),
            ("--token A --token B", "--token ***"),
            ("pg://me:A@a/1", "pg://me:***@b/1"),
        ] {
            assert_eq!(arguments(before, sent), Err("server_secret_needed".into()), "{sent}");
        }
        let entry = json!({"url": "https://a.example/", "headers": {"A": "1"}});
        for headers in [json!({"A": "***Bearer NEW"}), json!({"A": null, "B": "***"})] {
            assert_eq!(
                saved(&entry, json!({"headers": headers})),
                Err("server_secret_needed".into())
            );
        }
    }

    #[test]
    fn a_refusal_says_which_hidden_value_it_means() {
        let json = json!({"command": "x", "args": ["--token", "A", "--api-key", "B"]});
        for (patch, mask) in [
            (json!({"args": ["--token", "***", "--key", "***"]}), "\"--key ***\""),
            (json!({"command": "y"}), "\"--token ***\""),
        ] {
            let edit = read(&Written { name: "s".into(), json: json.clone() }, patch);
            let outcome = edit.and_then(|it| it.apply("s", &mut json.clone(), &Variables::new()));
            let said = outcome.err().unwrap().report(jipsa_messages::Lang::En).message;
            assert!(said.contains(mask), "{said}");
        }
    }

    #[test]
    fn a_hidden_secret_goes_to_no_other_program() {
        let entry = json!({"command": "x", "args": ["--token", "A"], "env": {"KEY": "B"}});
        let renamed = json!({"KEY": null, "PASS": {"from": "KEY"}});
        for patch in [
            json!({"command": "y"}),
            json!({"command": "y", "args": ["-v", "--token", "***"]}),
            json!({"command": "y", "args": null, "env": renamed}),
        ] {
            assert_eq!(saved(&entry, patch), Err("server_secret_stays".into()));
        }
        let whole_form = json!({"command": "y", "args": [], "env": {"KEY": "***"}});
        assert_eq!(saved(&entry, whole_form), Ok(json!({"command": "y", "args": []})));
    }
}
