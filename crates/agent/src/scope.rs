//! What references stand for.

use std::collections::HashMap;

use jipsa_hub::{Arguments, Tool};
use jipsa_messages::problem;
use jipsa_secrets::HIDDEN;
use jipsa_store::StoredTurn;
use jipsa_toolbox::Part;
use parking_lot::Mutex;
use serde_json::{Value, json};
use serde_json_path::{JsonPath, LocatedNode};

use crate::bulk::{Allowance, DEEPEST, is_too_deep};
use crate::order::{Attachment, Input};
use crate::origin::Origin;
use crate::output::Output;
use crate::plan::{COMPOSE, Step};
use crate::record::{Piece, Record, Status};
use crate::reference::{Reference, Root, Template};
use crate::stop::Stop;

/// The roots that a step can refer to.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) input: &'a Input,
    pub(crate) earlier: &'a [StoredTurn<Record>],
    pub(crate) current: &'a Record,
    pub(crate) item: Option<&'a Output>,
    pub(crate) past: &'a Past,
    /// The tool that the values are for. A secret goes only to the server that gave it.
    pub(crate) recipient: Option<&'a Tool>,
}

/// The roots that no step can change, as they were first concealed. Seeking a long text's secrets
/// anew for each of a thousand references would take minutes.
#[derive(Default)]
pub(crate) struct Past(Mutex<HashMap<String, Output>>);

impl Past {
    fn get(&self, name: String, make: impl FnOnce() -> Output) -> Output {
        self.0.lock().entry(name).or_insert_with(make).clone()
    }
}

/// A step's arguments with every reference replaced.
pub(crate) struct Resolved {
    pub(crate) arguments: Arguments,
    /// One for each reference.
    pub(crate) origins: Vec<Origin>,
}

impl Scope<'_> {
    /// What the references stand for is taken out of `allowance`.
    pub(crate) fn arguments(&self, step: &Step, allowance: &Allowance) -> Result<Resolved, Stop> {
        let is_step = |id: &str| self.current.output(id).is_some();
        let (mut origins, mut has_material) = (Vec::new(), false);
        let mut resolve = |reference: Reference<'_>| {
            let (value, origin) = self.resolve(reference, allowance)?;
            let is_empty = |output: Output| output.is_empty_handed();
            has_material |= value.is_number() || !self.root(reference.root).is_some_and(is_empty);
            origins.push(origin);
            Ok::<_, Stop>(value)
        };
        let arguments = step.map_leaves(|leaf| {
            let Value::String(text) = leaf else { return Ok(leaf.clone()) };
            match Template::parse(text, &is_step) {
                Template::Whole(reference) => resolve(reference),
                Template::Text(parts) => {
                    let mut filled = text.clone();
                    // From the back, so that the places of the others stay as they are.
                    for (place, reference) in parts.into_iter().rev() {
                        filled.replace_range(place, &as_text(&resolve(reference)?));
                    }
                    Ok(filled.into())
                }
            }
        })?;
        if !has_material && !origins.is_empty() {
            return Err(Stop::NotFound);
        }
        if arguments.values().any(is_too_deep) {
            return Err(Stop::Step(problem!("limit_nesting", count = DEEPEST)));
        }
        Ok(Resolved { arguments, origins })
    }

    /// The elements that `each` runs over. A single value is a list of one.
    pub(crate) fn elements(&self, each: &str, allowance: &Allowance) -> Result<Vec<Output>, Stop> {
        let list = Reference::parse(each).ok_or_else(|| missing(each))?;
        let (list, origin) = self.resolve(list, allowance)?;
        let element =
            |value: Value| Output::derived(Some(value.clone()), as_text(&value), origin.clone());
        Ok(as_list(list).into_iter().map(element).collect())
    }

    pub(crate) fn root(&self, root: Root<'_>) -> Option<Output> {
        let own = |data: Value| Output::derived(Some(data), String::new(), Origin::default());
        let goes_back = |it: &Output| self.recipient.is_some_and(|tool| it.origin.returns_to(tool));
        match root {
            Root::Name("item") => self.item.cloned(),
            Root::Name("params") => Some(own(self.current.params.clone().into())),
            Root::Name("ctx") => {
                let Input { now, cwd, .. } = self.input;
                Some(own(json!({
                    "now": jipsa_language::iso(now),
                    "today": now.date(),
                    "yesterday": now.date().yesterday().ok(),
                    "cwd": cwd.to_string_lossy(),
                    "attachments": self.attachments().data,
                })))
            }
            Root::Name(id) => {
                let output = self.current.output(id)?;
                Some(if goes_back(output) { output.revealed() } else { output.concealed() })
            }
            Root::Turn(turn, part) => {
                let is_named = |stored: &&StoredTurn<_>| {
                    turn == "last" || turn == format!("t{}", stored.number)
                };
                let StoredTurn { number, record } = self.earlier.iter().rfind(is_named)?;
                let name = format!("t{number}.{part}");
                Some(match (part, record.output(part)) {
                    ("reply", _) => self.past.get(name, || reply(record)),
                    ("attachments", _) => self.past.get(name, || attachments(&record.attachments)),
                    (_, Some(output)) if goes_back(output) => output.revealed(),
                    (_, output) => output.map(|it| self.past.get(name, || it.concealed()))?,
                })
            }
        }
    }

    fn attachments(&self) -> Output {
        self.past.get("attachments".to_owned(), || attachments(&self.input.attachments))
    }

    fn resolve(
        &self,
        reference: Reference<'_>,
        allowance: &Allowance,
    ) -> Result<(Value, Origin), Stop> {
        let output = self.root(reference.root).ok_or_else(|| missing(reference.path))?;
        let document = self.document(reference);
        let path = reference.compile().map_err(|_| missing(reference.path))?;
        let nodes = path.query_located(&document).all();
        nodes.iter().try_for_each(|it| allowance.take(it.node())).map_err(Stop::Step)?;
        let value = match nodes.as_slice() {
            nodes if !reference.is_singular() => nodes.iter().map(|n| n.node().clone()).collect(),
            [node] => node.node().clone(),
            _ if indexes_an_empty_list(reference.path, &document) => {
                return Err(Stop::NotFound);
            }
            _ => return Err(missing(reference.path)),
        };

        let is_own_context = [".now", ".today", ".yesterday", ".cwd"].contains(&reference.rest);
        let mut origin = match reference.root {
            Root::Name("ctx") if !is_own_context => self.attachments().origin,
            _ => output.origin,
        };
        let depth = if matches!(reference.root, Root::Turn(..)) { 2 } else { 1 };
        origin.is_handle = nodes.iter().all(|node| is_handle(node, depth, &origin));
        // A filter lets the values that it compares with do the choosing.
        let mut compared = reference.with_nested().skip(1).filter_map(|it| self.root(it.root));
        origin.chosen |= compared.any(|it| it.origin.chosen || it.origin.composed);
        let is_label =
            [".name", ".location", ".modified"].iter().any(|it| reference.rest.ends_with(it));
        origin.inexact &= !origin.is_handle && !is_label && is_content(&value, &origin);
        Ok((value, origin))
    }

    /// The roots that a path mentions, as one JSON document.
    fn document(&self, reference: Reference<'_>) -> Value {
        let mut document = json!({});
        // Last of all the path's own root, whose view decides.
        for mention in reference.with_nested().skip(1).chain([reference]) {
            let Some(output) = self.root(mention.root) else { continue };
            let place = match mention.root {
                Root::Name(name) => &mut document[name],
                Root::Turn(turn, part) => match &mut document[turn] {
                    parts @ (Value::Null | Value::Object(_)) => &mut parts[part],
                    _ => continue,
                },
            };
            let is_read = self.recipient.is_some_and(|tool| tool.name == COMPOSE);
            *place = match mention.rest {
                "" if is_read => output.whole(),
                rest => view(output, rest),
            };
        }
        document
    }
}

/// A result's `text` and `lines` can be referred to, unless it has fields of those names.
fn view(output: Output, rest: &str) -> Value {
    let field = rest
        .trim_start_matches(['.', '[', '\'', '"'])
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .next();
    let own = || Part::join(&output.parts);
    match (field, output.data) {
        (Some(field @ ("text" | "lines")), data)
            if data.as_ref().is_none_or(|data| data.get(field).is_none()) =>
        {
            let text =
                data.as_ref().and_then(|data| data["text"].as_str()).map_or_else(own, String::from);
            let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
            json!({"text": text, "lines": lines})
        }
        (_, Some(data)) => data,
        (_, None) => own().into(),
    }
}

/// Numbers and truth values say nothing, so they pass wherever a handle does.
fn is_handle(node: &LocatedNode<'_>, root_depth: usize, origin: &Origin) -> bool {
    let field =
        node.location().iter().skip(root_depth).filter_map(|part| part.as_name()).next_back();
    let is_named_so = field.map_or(origin.is_handle, |field| origin.handles.contains(field));
    let passes = |value: &Value| match value {
        Value::String(_) => is_named_so,
        Value::Array(_) | Value::Object(_) => false,
        _ => true,
    };
    node.node().as_array().map_or_else(|| passes(node.node()), |items| items.iter().all(passes))
}

fn indexes_an_empty_list(path: &str, document: &Value) -> bool {
    let lists = path.match_indices('[').filter_map(|(at, _)| JsonPath::parse(&path[..at]).ok());
    lists.into_iter().any(|list| list.query(document).first() == Some(&json!([])))
}

fn attachments(originals: &[Attachment]) -> Output {
    let attachments: Vec<_> = originals.iter().map(Attachment::concealed).collect();
    let texts: Vec<&str> = attachments.iter().map(|attachment| attachment.text.as_str()).collect();
    let origin = Origin {
        handles: ["path".to_owned()].into(),
        files: originals.iter().filter_map(|it| it.path.clone()).collect(),
        inexact: attachments.iter().any(|it| it.inexact),
        ..Origin::named("attachment")
    };
    Output::derived(Some(json!(attachments)), texts.join("\n\n"), origin)
}

fn reply(record: &Record) -> Output {
    let sources = record.outputs().map(Output::concealed);
    let sources: Vec<_> = sources.chain([attachments(&record.attachments)]).collect();
    let Origin { files, inexact, .. } = Origin::merged(sources.iter().map(|it| &it.origin));
    // The reply of a turn that fell short is half an answer at best, and Jipsa's own words.
    let is_whole = record.status == Status::Ok;
    let inexact = inexact || !is_whole || record.concealed_reply() != record.reply;
    // A reply that shows a file is a copy of it, and one that answers from it is not.
    let composed = is_whole && record.answer().is_some() || !inexact;
    let origin = Origin { composed, files, inexact, ..Origin::named("reply") };
    let said = record.pieces.iter().filter(|piece| !matches!(piece, Piece::Aside(_)));
    Output::derived(None, record.conceal(said), origin)
}

/// Whether a value is the part of an inexact result that is inexact. Of a server's list with one
/// secret in it, the other values are as they were.
fn is_content(value: &Value, origin: &Origin) -> bool {
    origin.composed
        || origin.authors.iter().any(|author| author.server.is_none())
        || as_text(value).contains(HIDDEN)
}

fn missing(path: &str) -> Stop {
    Stop::Reference(problem!("reference_missing", path = path))
}

/// A value as it reads within a text.
pub(crate) fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join("\n"),
        other => other.to_string(),
    }
}

pub(crate) fn as_list(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items,
        single => vec![single],
    }
}
