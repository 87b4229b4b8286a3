use std::sync::Arc;

use jipsa_messages::{Message, Problem, problem};
use rmcp::model::{self, CallToolResult, JsonObject, ToolAnnotations};

use crate::server::success;
use crate::{Call, Check, Effect, Reach, Tool, schema};

/// A set of built-in tools, with all else that their feature needs. Clones share their state.
#[derive(Clone)]
pub struct Toolbox(Arc<Contents>);

#[derive(Default)]
struct Contents {
    name: &'static str,
    tools: Vec<Definition>,
    hint: Option<&'static str>,
    check: Option<(Reach, Box<Checker>)>,
}

/// One tool, with its types erased.
pub struct Definition {
    pub spec: model::Tool,
    pub effects: &'static [Effect],
    caution: Box<Caution>,
    pub(crate) run: Box<Run>,
}

type Caution = dyn Fn(&JsonObject) -> Option<Message> + Send + Sync;
type Run = dyn Fn(&JsonObject, &Call) -> Result<CallToolResult, Problem> + Send + Sync;
type Checker = dyn Fn(&Call) -> Vec<Check> + Send + Sync;

pub struct Builder<H> {
    host: Arc<H>,
    contents: Contents,
}

impl Toolbox {
    pub fn builder<H>(name: &'static str, host: Arc<H>) -> Builder<H> {
        Builder { host, contents: Contents { name, ..Contents::default() } }
    }

    pub fn name(&self) -> &'static str {
        self.0.name
    }

    pub fn tools(&self) -> &[Definition] {
        &self.0.tools
    }

    /// See [`Builder::hint`].
    pub fn hint(&self) -> Option<&'static str> {
        self.0.hint
    }

    /// See [`Tool::caution`].
    pub fn caution(&self, tool: &str, arguments: &JsonObject) -> Option<Message> {
        (self.find(tool)?.caution)(arguments)
    }

    /// Runs its check, if that has this reach. It may block.
    pub fn check(&self, reach: Reach, call: &Call) -> Vec<Check> {
        let check = self.0.check.as_ref().filter(|(own, _)| *own == reach);
        check.map(|(_, check)| check(call)).unwrap_or_default()
    }

    pub(crate) fn find(&self, tool: &str) -> Option<&Definition> {
        self.tools().iter().find(|definition| definition.spec.name == tool)
    }
}

impl<H: Send + Sync + 'static> Builder<H> {
    pub fn tool<T: Tool<Host = H>>(mut self) -> Self {
        let (description, input) = schema::input::<T>();
        let annotations = ToolAnnotations::new()
            .read_only(T::EFFECTS.iter().all(|effect| effect.is_read()))
            .destructive(T::DESTRUCTIVE)
            .open_world(T::OPEN_WORLD);
        let spec = model::Tool::new(T::NAME, description, input)
            .with_raw_output_schema(schema::output::<T::Output>().into())
            .with_annotations(annotations);
        let (host, cautious_host) = (self.host.clone(), self.host.clone());
        self.contents.tools.push(Definition {
            spec,
            effects: T::EFFECTS,
            caution: Box::new(move |arguments| parse::<T>(arguments).ok()?.caution(&cautious_host)),
            run: Box::new(move |arguments, call| {
                let done = parse::<T>(arguments)?.run(&host, call)?;
                let concealed = T::concealed(&done.data, call);
                Ok(success(done, concealed))
            }),
        });
        self
    }

    /// What the planner is told of using these tools together, whenever it is shown one of them.
    pub fn hint(mut self, hint: &'static str) -> Self {
        self.contents.hint = Some(hint);
        self
    }

    pub fn check(mut self, reach: Reach, check: fn(&H, &Call) -> Vec<Check>) -> Self {
        let host = self.host.clone();
        self.contents.check = Some((reach, Box::new(move |call| check(&host, call))));
        self
    }

    pub fn build(self) -> Toolbox {
        Toolbox(self.contents.into())
    }
}

fn parse<T: Tool>(arguments: &JsonObject) -> Result<T, Problem> {
    T::deserialize(arguments)
        .map_err(|cause| problem!("invalid_arguments", tool = T::NAME, cause = cause))
}
