//! Some clients send every number and boolean as text.

use jipsa_hub::Arguments;
use serde_json::{Number, Value};

/// Takes what is plainly the number or boolean that `schema` wants as that. The rest is left for
/// the gate to refuse.
pub(super) fn mend(arguments: &mut Arguments, schema: &Arguments) {
    let Some(fields) = schema.get("properties") else { return };
    arguments.iter_mut().for_each(|(name, value)| mend_value(value, &fields[name]));
}

fn mend_value(value: &mut Value, schema: &Value) {
    let text = match &mut *value {
        Value::Array(items) => {
            return items.iter_mut().for_each(|item| mend_value(item, &schema["items"]));
        }
        Value::Object(fields) => {
            return schema.as_object().into_iter().for_each(|it| mend(fields, it));
        }
        Value::String(text) => text.trim().to_ascii_lowercase(),
        other => other.to_string(),
    };
    let mended = match schema["type"].as_str() {
        // Such a client sends an empty text for what it leaves out.
        Some("boolean" | "integer" | "number") if text.is_empty() => Some(Value::Null),
        Some("boolean") => text.parse::<bool>().ok().map(Value::from),
        Some("integer") => whole(&text).map(Value::from),
        Some("number") => text.parse::<Number>().ok().map(Value::from),
        _ => None,
    };
    if let Some(mended) = mended {
        *value = mended;
    }
}

/// `5.0` is one too.
fn whole(text: &str) -> Option<i64> {
    let (digits, fraction) = text.split_once('.').unwrap_or((text, "0"));
    digits.parse().ok().filter(|_| fraction == "0")
}
