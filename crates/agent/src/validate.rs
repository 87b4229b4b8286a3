//! Checks a whole plan before its first step runs.

use jipsa_gate::Exposure;
use jipsa_hub::Tool;
use jipsa_language::Timing;
use serde_json::Value;

use crate::bulk::{DEEPEST, is_too_deep};
use crate::later;
use crate::plan::{Plan, Source, Step, Then};
use crate::reference::{Reference, Root, Template, is_identifier, is_reserved};
use crate::scope::Scope;

const MOST_STEPS: usize = 30;
const MOST_REFERENCES: usize = 1_000;

/// A plan that may run. There is none without an exposure.
pub(crate) struct Checked {
    plan: Plan,
    /// One for each step.
    tools: Vec<Tool>,
    exposure: Exposure,
    timing: Option<Timing>,
}

impl Checked {
    /// Gives each step its tool's full name, and drops optional arguments that are null.
    /// The error is for the planner to read, and holds nothing but its own words and the schemas'.
    pub(crate) fn new(
        mut plan: Plan,
        exposure: Exposure,
        tools: &[&Tool],
        scope: Scope<'_>,
    ) -> Result<Self, String> {
        if plan.steps.len() > MOST_STEPS {
            return Err(format!(
                "a plan may have {MOST_STEPS} steps at most; use `each` to repeat one"
            ));
        }
        let ids: Vec<String> = plan.steps.iter().map(|step| step.id.clone()).collect();
        let check = |(position, step): (usize, &mut Step)| {
            let tool = check(step, tools, &Place { ids: &ids, position, scope });
            tool.map_err(|fault| format!("{}: {fault}", step.id))
        };
        let tools = plan.steps.iter_mut().enumerate().map(check).collect::<Result<_, _>>()?;
        let timing = later::timing(&plan, scope.input)
            .map_err(|problem| problem.report(Default::default()).message)?;
        if timing.is_some() && plan.then == Then::Continue {
            return Err("a plan for later can't `continue`".into());
        }
        if timing.is_none() {
            (plan.at, plan.repeat) = (None, None);
        }
        Ok(Self { plan, tools, exposure, timing })
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = (&Step, &Tool)> {
        self.plan.steps.iter().zip(&self.tools)
    }

    /// When it is to run, if not now.
    pub(crate) fn timing(&self) -> Option<&Timing> {
        self.timing.as_ref()
    }

    pub(crate) fn at_once(self) -> Self {
        Self { plan: Plan { at: None, repeat: None, ..self.plan }, timing: None, ..self }
    }

    pub(crate) fn exposure(&self) -> Exposure {
        self.exposure
    }
}

/// Where a step stands in its plan.
struct Place<'a> {
    ids: &'a [String],
    position: usize,
    scope: Scope<'a>,
}

fn check(step: &mut Step, tools: &[&Tool], place: &Place<'_>) -> Result<Tool, String> {
    let source = place.scope.current.source;
    if !is_identifier(&step.id) || is_reserved(&step.id) {
        return Err("this can't be an id; use s1, s2 and so on".into());
    }
    // A routine may join the plans of several rounds, each with an `s1` of its own.
    if source == Source::Model && place.is_earlier(&step.id) {
        return Err("two steps have this id".into());
    }
    let tool =
        find(&step.tool, tools).ok_or_else(|| format!("there is no tool `{}`", step.tool))?;
    step.tool.clone_from(&tool.name);
    let required = tool.spec.input_schema.get("required").and_then(|names| names.as_array());
    step.args.retain(|name, value| {
        !value.is_null() || required.is_some_and(|r| r.contains(&name.as_str().into()))
    });

    if step.args.values().any(is_too_deep) {
        return Err(format!("an argument may be nested {DEEPEST} deep at most"));
    }
    if let Some(each) = &step.each {
        let list = Reference::parse(each).ok_or("`each` must be empty or a reference to a list")?;
        place.check(list, false)?;
    }
    let mut unknown = Vec::new();
    for (pointer, text) in step.strings().into_iter().filter(|_| source != Source::Rules) {
        for reference in Template::parse(text, &|id| place.is_step(id)).references() {
            place.check(reference, step.each.is_some())?;
            unknown.push(pointer.clone());
            if unknown.len() > MOST_REFERENCES {
                return Err(format!("a step may have {MOST_REFERENCES} references at most"));
            }
        }
    }
    // A routine's parameters are known already, so they are checked before any step runs.
    let mut args = Value::Object(step.args.clone());
    unknown.retain(|pointer| {
        let Some(slot) = args.pointer_mut(pointer) else { return true };
        let key = slot.as_str().and_then(|text| text.strip_prefix("$.params."));
        let value = key.and_then(|key| place.scope.current.params.get(key));
        value.map(|value| slot.clone_from(value)).is_none()
    });
    let checked = args.as_object().map_or(Ok(()), |args| tool.check(args, &unknown));
    checked.map(|()| tool.clone()).map_err(|problem| problem.report(Default::default()).message)
}

/// Models drop a server's name. That is harmless while only one tool fits.
pub(crate) fn find<'a>(name: &str, tools: &[&'a Tool]) -> Option<&'a Tool> {
    tools.iter().copied().find(|tool| tool.name == name).or_else(|| {
        let mut fitting = tools.iter().copied().filter(|tool| tool.own_name() == name);
        fitting.next().filter(|_| fitting.next().is_none())
    })
}

impl Place<'_> {
    fn is_earlier(&self, id: &str) -> bool {
        self.ids[..self.position].iter().any(|earlier| earlier == id)
    }

    fn is_step(&self, id: &str) -> bool {
        self.ids.iter().any(|own| own == id) || self.scope.current.output(id).is_some()
    }

    fn check(&self, reference: Reference<'_>, has_item: bool) -> Result<(), String> {
        let path = reference.path;
        reference.compile()?;
        let exists = match reference.root {
            Root::Name("item") => has_item,
            Root::Name(id) if self.is_earlier(id) => true,
            root => self.scope.root(root).is_some(),
        };
        exists.then_some(()).ok_or(format!("`{path}` refers to no earlier step or turn"))
    }
}
