//! A server's question to the user.

use jipsa_locales::{WordFile, words};
use jipsa_messages::{Problem, problem};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::Arguments;

/// Its texts are the server's own, so a front end says who is asking.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Elicitation {
    pub server: String,
    pub message: String,
    /// The form to fill in. With no fields, the question is one of yes or no.
    pub fields: Vec<Field>,
    /// A page that the user is asked to visit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Field {
    pub name: String,
    pub required: bool,
    /// The JSON Schema of its value.
    pub schema: Value,
}

#[derive(Debug, Clone)]
pub enum Reply {
    /// A field that is left out gets its default, and one that is `null` is not sent.
    Accept(Arguments),
    Decline,
    /// The user backed out without choosing.
    Cancel,
}

impl Elicitation {
    /// From the parameters of `elicitation/create`.
    pub(crate) fn new(server: &str, params: &Value) -> Self {
        let form = &params["requestedSchema"];
        let field = |(name, schema): (&String, &Value)| Field {
            name: name.clone(),
            required: form["required"].as_array().is_some_and(|all| all.contains(&json!(name))),
            schema: schema.clone(),
        };
        Self {
            server: server.to_owned(),
            message: params["message"].as_str().unwrap_or_default().to_owned(),
            fields: form["properties"].as_object().into_iter().flatten().map(field).collect(),
            url: params["url"].as_str().map(String::from),
        }
    }

    /// The reply, as MCP has it.
    pub(crate) fn result(&self, reply: Reply) -> Value {
        match reply {
            Reply::Accept(_) if self.url.is_some() => json!({"action": "accept"}),
            Reply::Accept(mut content) => {
                for field in &self.fields {
                    if let Some(default) = field.default() {
                        content.entry(&field.name).or_insert_with(|| default.clone());
                    }
                }
                content.retain(|_, value| !value.is_null());
                json!({"action": "accept", "content": content})
            }
            Reply::Decline => json!({"action": "decline"}),
            Reply::Cancel => json!({"action": "cancel"}),
        }
    }
}

impl Field {
    pub fn title(&self) -> &str {
        self.schema["title"].as_str().unwrap_or(&self.name)
    }

    pub fn description(&self) -> Option<&str> {
        self.schema["description"].as_str()
    }

    pub fn default(&self) -> Option<&Value> {
        self.schema.get("default")
    }

    /// The values to choose from, each with its title. None if any value will do.
    pub fn choices(&self) -> Vec<(&str, &str)> {
        let schema = self.schema.get("items").unwrap_or(&self.schema);
        let each = |key: &str| schema[key].as_array().into_iter().flatten();
        let titled = each("oneOf").chain(each("anyOf")).map(|c| (&c["const"], &c["title"]));
        let plain = each("enum").enumerate().map(|(at, value)| (value, &schema["enumNames"][at]));
        titled
            .chain(plain)
            .filter_map(|(value, title)| {
                Some((value.as_str()?, title.as_str().or(value.as_str())?))
            })
            .collect()
    }

    /// What a person typed, as a value. A choice may be given by its number or its title.
    pub fn read(&self, typed: &str) -> Result<Value, Problem> {
        let choices = self.choices();
        let choose = |typed: &str| {
            let typed = typed.trim();
            let named = choices.iter().find(|(value, title)| [*value, *title].contains(&typed));
            let numbered = || choices.get(typed.parse::<usize>().ok()?.checked_sub(1)?);
            json!(named.or_else(numbered).map_or(typed, |(value, _)| value))
        };
        let value = match self.schema["type"].as_str() {
            Some("array") => typed.split(',').map(choose).collect(),
            Some("boolean") => yes_or_no(typed).map_or(json!(typed), Value::Bool),
            Some("number" | "integer") => typed.parse().map_or(json!(typed), Value::Number),
            _ => choose(typed),
        };
        let validator = jsonschema::options().should_validate_formats(true).build(&self.schema);
        // A schema that we can't read is the server's own to enforce.
        let cause = validator.ok().and_then(|v| v.validate(&value).err().map(|e| e.to_string()));
        match cause {
            Some(cause) => Err(problem!(Invalid: "elicitation_invalid", cause = cause)),
            None => Ok(value),
        }
    }
}

/// What people type in answer to a question.
pub static ANSWERS: WordFile = words!("answers.txt");

/// A typed answer in any language.
pub fn yes_or_no(typed: &str) -> Option<bool> {
    match ANSWERS.key_of(&typed.trim().to_lowercase())? {
        "yes" | "also yes" => Some(true),
        "no" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_becomes_the_kind_of_value_that_was_asked_for() {
        let titled = json!([{"const": "r", "title": "빨강"}, {"const": "g", "title": "초록"}]);
        for (schema, typed, expected) in [
            (json!({"type": "string"}), "007", Some(json!("007"))),
            (json!({"type": "string", "format": "email"}), "nobody", None),
            (json!({"type": "integer", "maximum": 9}), "7", Some(json!(7))),
            (json!({"type": "integer", "maximum": 9}), "10", None),
            (json!({"type": "number"}), "seven", None),
            (json!({"type": "boolean"}), "네", Some(json!(true))),
            (json!({"type": "string", "enum": ["2", "1"]}), "1", Some(json!("1"))),
            (json!({"type": "string", "enum": ["a", "b"]}), "2", Some(json!("b"))),
            (json!({"type": "string", "enum": ["a", "b"]}), "c", None),
            (json!({"type": "string", "oneOf": titled}), "초록", Some(json!("g"))),
            (json!({"type": "array", "items": {"anyOf": titled}}), "2, r", Some(json!(["g", "r"]))),
        ] {
            let field = Field { name: "field".into(), required: true, schema };
            assert_eq!(field.read(typed).ok(), expected, "{typed} for {}", field.schema);
        }
    }
}
