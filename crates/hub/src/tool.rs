use std::collections::BTreeSet;

use jipsa_messages::{Problem, problem};
use jipsa_toolbox::{Definition, Effect};
use jsonschema::error::ValidationErrorKind;
use rmcp::model;
use serde_json::{Map, Value};

use crate::{Library, fingerprint};

pub type Arguments = Map<String, Value>;

/// A tool of some server.
#[derive(Debug, Clone)]
pub struct Tool {
    /// Bare for a built-in, `SERVER/TOOL` for any other.
    pub name: String,
    pub server: String,
    /// Known only of built-ins: what another server says of itself decides nothing.
    effects: Option<&'static [Effect]>,
    pub spec: model::Tool,
}

impl Tool {
    pub(crate) fn built_in(toolbox: &str, definition: &Definition) -> Self {
        let spec = definition.spec.clone();
        let name = spec.name.to_string();
        Self { name, server: toolbox.to_owned(), effects: Some(definition.effects), spec }
    }

    pub fn of_server(server: &str, spec: model::Tool) -> Self {
        let name = format!("{server}/{}", spec.name);
        Self { name, server: server.to_owned(), effects: None, spec }
    }

    pub fn is_built_in(&self) -> bool {
        self.effects.is_some()
    }

    /// None for another server's tool.
    pub fn effects(&self) -> &'static [Effect] {
        self.effects.unwrap_or_default()
    }

    /// The name that its server knows it by.
    pub fn own_name(&self) -> &str {
        &self.spec.name
    }

    pub fn description(&self) -> &str {
        self.spec.description.as_deref().unwrap_or_default()
    }

    /// Whether it is Jipsa's own way to its server's resources or prompts.
    pub fn is_of_library(&self) -> bool {
        Library::named(self.own_name()).is_some()
    }

    /// Whether it claims to change nothing. Good for scheduling, never for skipping a question.
    pub fn claims_read_only(&self) -> bool {
        self.spec.annotations.as_ref().and_then(|hints| hints.read_only_hint) == Some(true)
    }

    /// Changes whenever anything that a planner reads of the tool does.
    pub fn fingerprint(&self) -> String {
        let model::Tool { name, description, input_schema, output_schema, .. } = &self.spec;
        fingerprint(&(name, description, input_schema, output_schema))
    }

    /// Whether it is the tool that a grant was given for. Jipsa's own rewording of a built-in takes
    /// back nothing that the user allowed.
    pub fn is_as_granted(&self, name: &str, fingerprint: &str) -> bool {
        self.own_name() == name && (self.is_built_in() || self.fingerprint() == fingerprint)
    }

    /// The names of the result's fields that a built-in has given this mark, such as `HANDLE`.
    pub fn marked(&self, mark: &str) -> BTreeSet<String> {
        let schema = self.spec.output_schema.as_deref().filter(|_| self.is_built_in());
        let mut pending: Vec<&Arguments> = schema.into_iter().collect();
        let mut names = BTreeSet::new();
        while let Some(schema) = pending.pop() {
            for (name, field) in
                schema.iter().filter_map(|(n, field)| Some((n, field.as_object()?)))
            {
                if field.contains_key(mark) {
                    names.insert(name.clone());
                }
                pending.push(field);
            }
        }
        names
    }

    /// Checks arguments against the input schema. The values at the JSON pointers in `unknown`
    /// are yet to be filled in, and are taken on trust.
    pub fn check(&self, arguments: &Arguments, unknown: &[String]) -> Result<(), Problem> {
        let Ok(validator) = jsonschema::validator_for(&self.spec.schema_as_json_value()) else {
            // A schema that we can't read is the server's own to enforce.
            return Ok(());
        };
        let mut arguments = arguments.clone();
        // A built-in takes null for "left out", as when a last page's `next_cursor` comes back.
        arguments.retain(|_, value| !value.is_null() || !self.is_built_in());
        let arguments = Value::Object(arguments);
        let faults: Vec<String> = validator
            .iter_errors(&arguments)
            .filter(|error| {
                let at = error.instance_path().as_str();
                let hinges_on_parts = matches!(
                    error.kind(),
                    ValidationErrorKind::AnyOf { .. }
                        | ValidationErrorKind::OneOfNotValid { .. }
                        | ValidationErrorKind::UniqueItems
                );
                let excused = |pointer: &String| {
                    pointer == at || hinges_on_parts && pointer.starts_with(&format!("{at}/"))
                };
                !unknown.iter().any(excused)
            })
            // Masked, since a value may be long, secret, or a stranger's text.
            .map(|error| match error.instance_path().as_str().strip_prefix('/') {
                Some(field) => error.masked_with(format!("`{field}`")).to_string(),
                None => error.masked_with("the arguments").to_string(),
            })
            .take(5)
            .collect();
        match faults.as_slice() {
            [] => Ok(()),
            faults => Err(
                problem!(Invalid: "invalid_arguments", tool = self.name, cause = faults.join("; ")),
            ),
        }
    }
}
