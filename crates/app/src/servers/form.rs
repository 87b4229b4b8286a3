//! An entry in a form that is read and sent back, and never holds a secret.

use jipsa_hub::Entry;
use jipsa_messages::Problem;
use serde_json::{Value, json};

use crate::App;

const HIDDEN: &str = "***";

impl App {
    /// Any variable's or header's value may be a secret, so all are hidden.
    pub fn server_form(&self, name: &str) -> Result<Value, Problem> {
        Ok(form(&self.hub.settings().get(name)?.entry()?))
    }

    /// Like [`Self::edit_server`], but a value that is still as the form showed it stays as it is.
    pub fn submit_server_form(&self, name: &str, mut patch: Value) -> Result<(), Problem> {
        if let Ok(entry) = self.hub.settings().get(name)?.entry() {
            restore(&mut patch, &form(&entry), &json!(entry));
        }
        self.edit_server(name, &patch)
    }
}

fn form(entry: &Entry) -> Value {
    let mut shown = entry.masked();
    shown.env.values_mut().chain(shown.headers.values_mut()).for_each(|it| *it = HIDDEN.into());
    json!(shown)
}

fn restore(sent: &mut Value, shown: &Value, real: &Value) {
    match sent {
        same if same == shown => same.clone_from(real),
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(key, field)| restore(field, &shown[key], &real[key]));
        }
        // Arguments move when one is added or taken away.
        Value::Array(items) => {
            let mut earlier: Vec<_> = listed(shown).zip(listed(real)).collect();
            for item in items {
                if let Some(at) = earlier.iter().position(|(shown, _)| *shown == item) {
                    item.clone_from(earlier.remove(at).1);
                }
            }
        }
        _ => {}
    }
}

fn listed(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
