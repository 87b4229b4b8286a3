use std::borrow::Cow;

use serde_json::Value;

use crate::labels::{self, Kind};
use crate::shape::Shape;
use crate::{HIDDEN, conceal, is_named_for_secrets, names_a_secret, sentences};

/// Hides the secrets in every text of a value, and the fields that are named like one. Returns
/// whether there were any. `file` is as for [`find`](crate::find).
pub fn conceal_json(value: &mut Value, file: &str) -> bool {
    match value {
        Value::String(text) => match conceal(text, file) {
            Cow::Owned(concealed) => {
                *text = concealed;
                true
            }
            Cow::Borrowed(_) => false,
        },
        Value::Array(items) => items.iter_mut().fold(false, |any, it| conceal_json(it, file) | any),
        Value::Object(fields) => {
            // A hit names the file that its text is from, and a record names what it holds.
            let own = ["path", "name"].iter().find_map(|it| fields.get(*it)?.as_str());
            let (own, is_file) = (own.map(str::to_owned), fields.contains_key("path"));
            fields.iter_mut().fold(false, |any, (name, field)| {
                if holds_a_secret(name, field) {
                    *field = HIDDEN.into();
                    return true;
                }
                let is_text = ["text", "snippet", "content"].contains(&name.as_str());
                let file = match &own {
                    _ if ["path", "name"].contains(&name.as_str()) => "",
                    Some(own) if (is_text || !is_file) && is_named_for_secrets(own) => own,
                    _ => file,
                };
                conceal_json(field, file) | any
            })
        }
        _ => false,
    }
}

fn holds_a_secret(name: &str, field: &Value) -> bool {
    let value = match field {
        Value::String(text) => Cow::from(text),
        Value::Number(number) => number.to_string().into(),
        _ => return false,
    };
    let is_secret = |kind: Kind| sentences::is_value(kind, &value);
    names_a_secret(name) && Shape::of(&value) != Shape::Blank && !value.contains(' ')
        || labels::ending(name).is_some_and(is_secret)
}
