//! Schemas in the plain dialect that every client and model accepts.

use rmcp::model::JsonObject;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

/// Marks an output field whose value names a thing (a path, an id, a program) rather than says
/// something. Such a value may pass to another built-in without a question.
pub const HANDLE: &str = "x-handle";

/// Marks a field as a [`HANDLE`]: `#[schemars(transform = handle)]`.
pub fn handle(schema: &mut Schema) {
    schema.insert(HANDLE.to_owned(), true.into());
}

/// Marks a list in a result that only the user is shown, and no model or reference.
pub const GUESS: &str = "x-guess";

/// Marks a field as a [`GUESS`]: `#[schemars(transform = guess)]`.
pub fn guess(schema: &mut Schema) {
    schema.insert(GUESS.to_owned(), true.into());
}

/// The description and the input schema of a tool.
pub(crate) fn input<T: JsonSchema>() -> (String, JsonObject) {
    let mut schema =
        generate::<T>(SchemaSettings::default().with_transform(RecursiveTransform(drop_null)));
    let description = schema.remove("description");
    schema.entry("properties").or_insert_with(|| JsonObject::new().into());
    let paragraphs = description.as_ref().and_then(Value::as_str).unwrap_or_default().split("\n\n");
    let paragraphs: Vec<_> = paragraphs.map(|paragraph| paragraph.replace('\n', " ")).collect();
    (paragraphs.join("\n\n"), schema)
}

pub(crate) fn output<T: JsonSchema>() -> JsonObject {
    generate::<T>(
        SchemaSettings::default().for_serialize().with_transform(RecursiveTransform(split_types)),
    )
}

fn generate<T: JsonSchema>(settings: SchemaSettings) -> JsonObject {
    let settings = settings.with_transform(RecursiveTransform(drop_rust_format)).with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    std::mem::take(schema.ensure_object())
}

/// An optional argument is one that is left out. Type lists confuse several providers.
fn drop_null(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get("type")
        && let Some(kind) = types.iter().find(|kind| *kind != "null").cloned()
    {
        schema.insert("type".to_owned(), kind);
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if schema.get("default") == Some(&Value::Null) {
        schema.remove("default");
    }
}

/// A result's field may really be null, which is said without a type list.
fn split_types(schema: &mut Schema) {
    if let Some(Value::Array(types)) = schema.get("type") {
        let choices = types.iter().map(|kind| json!({"type": kind})).collect();
        schema.insert("anyOf".to_owned(), choices);
        schema.remove("type");
    }
}

/// Formats such as `uint32` are not JSON Schema's, and strict validators refuse them.
fn drop_rust_format(schema: &mut Schema) {
    let format = schema.get("format").and_then(Value::as_str).unwrap_or_default();
    if ["int", "uint", "float", "double"].iter().any(|number| format.starts_with(number)) {
        schema.remove("format");
    }
}
