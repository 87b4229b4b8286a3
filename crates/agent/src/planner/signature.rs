//! A tool in one line: `name(argument, optional?:int) -> {result} Description.`

use jipsa_hub::{Arguments, Tool};
use jipsa_messages::clip;
use jipsa_toolbox::GUESS;
use serde_json::{Value, json};

const DEEPEST: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// With what the schema says of each argument.
    Full,
    Brief,
    /// With no description, result or optional argument, since most names say enough.
    Bare,
}

pub(super) fn signature(tool: &Tool, detail: Detail) -> String {
    let mut input = json!(tool.spec.input_schema);
    let is_cut = detail == Detail::Bare && drop_optional(&mut input);
    let is_built_in = tool.is_built_in();
    let with_notes = detail == Detail::Full && !is_built_in;
    let arguments = clip(&Shape { root: &input, with_notes }.fields(&input, 0), 600);
    let name = clip(&tool.name, 200);
    if detail == Detail::Bare {
        return format!("{name}({arguments}{})\n", if is_cut { "…" } else { "" });
    }
    let result = tool.spec.output_schema.as_ref().map(|schema| {
        let mut output = json!(schema);
        if let Some(fields) = output.get_mut("properties").and_then(Value::as_object_mut) {
            fields.retain(|_, field| field.get(GUESS).is_none());
        }
        format!(" -> {}", clip(&Shape { root: &output, with_notes: false }.names(&output, 0), 200))
    });
    let description = match (is_built_in, detail) {
        (true, _) => one_line(tool.description().split("\n\n").next().unwrap_or_default(), 400),
        (false, Detail::Full) => one_line(tool.description(), 300),
        (false, _) => one_line(tool.description(), 110),
    };
    format!("{name}({arguments}){} {description}\n", result.unwrap_or_default())
}

/// Returns whether there was any.
fn drop_optional(input: &mut Value) -> bool {
    let required = input["required"].as_array().cloned().unwrap_or_default();
    let Some(fields) = input["properties"].as_object_mut() else { return false };
    let before = fields.len();
    fields.retain(|name, _| required.iter().any(|it| it == name));
    fields.len() < before
}

struct Shape<'a> {
    root: &'a Value,
    with_notes: bool,
}

impl Shape<'_> {
    /// The properties of an argument object. A string's type goes without saying.
    fn fields(&self, schema: &Value, depth: usize) -> String {
        let is_required = |name: &str| {
            schema["required"].as_array().is_some_and(|all| all.contains(&name.into()))
        };
        let field = |(name, field): (&String, &Value)| {
            let mark = if is_required(name) { "" } else { "?" };
            let kind = Some(self.kind(field, depth + 1)).filter(|kind| kind != "str");
            let note = field["description"].as_str().filter(|_| self.with_notes && depth == 0);
            let note = note.map(|note| format!(" \"{}\"", one_line(note, 100))).unwrap_or_default();
            format!("{name}{mark}{}{note}", kind.map(|kind| format!(":{kind}")).unwrap_or_default())
        };
        properties(schema).map(field).collect::<Vec<_>>().join(", ")
    }

    fn kind(&self, schema: &Value, depth: usize) -> String {
        let schema = self.followed(schema);
        let choices = |choices: &[Value], each: &dyn Fn(&Value) -> String| {
            let choices =
                choices.iter().filter(|choice| !choice.is_null() && choice["type"] != "null");
            choices.map(each).collect::<Vec<_>>().join("|")
        };
        if let Some(values) = schema["enum"]
            .as_array()
            .map(Vec::as_slice)
            .or(schema.get("const").map(std::slice::from_ref))
        {
            return choices(values, &crate::scope::as_text);
        }
        let variants = schema["anyOf"].as_array().or(schema["oneOf"].as_array());
        match (variants, type_of(schema)) {
            _ if depth > DEEPEST => "any".into(),
            (Some(variants), _) => choices(variants, &|variant| self.kind(variant, depth + 1)),
            (_, "array") => format!("[{}]", self.kind(&schema["items"], depth + 1)),
            (_, "object") => format!("{{{}}}", self.fields(schema, depth)),
            (_, "string") => "str".into(),
            (_, "integer") => "int".into(),
            (_, "boolean") => "bool".into(),
            (_, "number") => "number".into(),
            _ => "any".into(),
        }
    }

    /// A result's field names and nesting, which is all that a reference needs.
    fn names(&self, schema: &Value, depth: usize) -> String {
        let schema = self.followed(schema);
        match type_of(schema) {
            _ if depth > DEEPEST => String::new(),
            "array" => format!("[{}]", self.names(&schema["items"], depth + 1)),
            "object" => {
                let field = |(name, field): (&String, &Value)| {
                    format!("{name}{}", self.names(field, depth + 1))
                };
                format!("{{{}}}", properties(schema).map(field).collect::<Vec<_>>().join(","))
            }
            _ => String::new(),
        }
    }

    fn followed<'a>(&'a self, schema: &'a Value) -> &'a Value {
        let target =
            schema["$ref"].as_str().and_then(|to| self.root.pointer(to.strip_prefix('#')?));
        target.unwrap_or(schema)
    }
}

fn type_of(schema: &Value) -> &str {
    let listed =
        || schema["type"].as_array()?.iter().filter_map(Value::as_str).find(|kind| *kind != "null");
    schema["type"]
        .as_str()
        .or_else(listed)
        .or(schema["anyOf"][0]["type"].as_str())
        .unwrap_or_default()
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flat_map(Arguments::iter)
}

fn one_line(text: &str, bytes: usize) -> String {
    clip(&text.split_whitespace().collect::<Vec<_>>().join(" "), bytes)
}
