use std::sync::{Arc, LazyLock};

use jipsa_language::{Command, Section, Slots};
use jipsa_locales::File;
use jipsa_messages::{Message, Problem, problem};
use rmcp::model::{self, CallToolResult, JsonObject, ToolAnnotations};

use crate::server::success;
use crate::{Call, Calls, Check, Context, Effect, Fallback, Miss, Reach, Tool, schema};

/// A set of built-in tools, with all else that their feature needs. Clones share their state.
#[derive(Clone)]
pub struct Toolbox(Arc<Contents>);

#[derive(Default)]
struct Contents {
    name: &'static str,
    tools: Vec<Definition>,
    hint: Option<&'static str>,
    keeps_time: bool,
    rules: Vec<File>,
    intents: Vec<(&'static str, Box<Planner>)>,
    names: Option<Box<Names>>,
    fallback: Option<Box<FallBack>>,
    check: Option<(Reach, Box<Checker>)>,
}

/// One tool, with its types erased.
pub struct Definition {
    pub name: &'static str,
    /// Schemas take time to make, and most turns need those of one toolbox only.
    pub spec: LazyLock<model::Tool>,
    pub effects: &'static [Effect],
    caution: Box<Caution>,
    pub(crate) run: Box<Run>,
}

type Caution = dyn Fn(&JsonObject) -> Option<Message> + Send + Sync;
type Run = dyn Fn(&JsonObject, &Call) -> Result<CallToolResult, Problem> + Send + Sync;
type Planner = dyn Fn(&Slots<'_>, &Context<'_>) -> Calls + Send + Sync;
type Names = dyn Fn() -> Vec<String> + Send + Sync;
type FallBack = dyn Fn(&Context<'_>, &Miss) -> Option<Fallback> + Send + Sync;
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

    /// Its part of the grammar.
    pub fn section(&self) -> Section {
        let intents = self.0.intents.iter().map(|(name, _)| *name).collect();
        Section { files: self.0.rules.clone(), intents }
    }

    /// The calls for a command, if it has the command's intent.
    pub fn plan(&self, command: &Command<'_>, context: &Context<'_>) -> Option<Calls> {
        let (_, plan) = self.0.intents.iter().find(|(name, _)| *name == command.intent)?;
        Some(plan(&command.slots, context))
    }

    /// See [`Builder::names`].
    pub fn names(&self) -> Vec<String> {
        self.0.names.as_ref().map(|names| names()).unwrap_or_default()
    }

    /// See [`Builder::fallback`].
    pub fn fall_back(&self, context: &Context<'_>, miss: &Miss) -> Option<Fallback> {
        self.0.fallback.as_ref()?(context, miss)
    }

    /// Whether a time beside a command for this tool says when to do it. It does if the tool acts,
    /// or the time is a habit such as "every day at 8".
    pub fn can_put_off(&self, tool: &str, is_habit: bool) -> bool {
        let waits = |tool: &Definition| is_habit || tool.effects.contains(&Effect::Action);
        !self.0.keeps_time && self.find(tool).is_some_and(waits)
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
        self.tools().iter().find(|definition| definition.name == tool)
    }
}

impl<H: Send + Sync + 'static> Builder<H> {
    pub fn tool<T: Tool<Host = H>>(mut self) -> Self {
        let (host, cautious_host) = (self.host.clone(), self.host.clone());
        self.contents.tools.push(Definition {
            name: T::NAME,
            spec: LazyLock::new(spec::<T>),
            effects: T::EFFECTS,
            caution: Box::new(move |arguments| parse::<T>(arguments).ok()?.caution(&cautious_host)),
            run: Box::new(move |arguments, call| {
                let done = parse::<T>(arguments)?.run(&host, call)?;
                let concealed = T::concealed(&done.data, call);
                Ok(success(done, concealed))
            }),
        });
        for &(name, plan) in T::INTENTS {
            let host = self.host.clone();
            let plan = move |slots: &Slots<'_>, context: &Context<'_>| {
                // A question is no order to act, unless its pattern says that the act answers it.
                let may_act = T::EFFECTS.iter().all(|it| it.is_read())
                    || slots.has("asking")
                    || !context.sentence.is_question();
                let mut calls =
                    if may_act { plan(slots, &host, context) } else { Err(Miss::Unsure) };
                if let Err(Miss::Incomplete(question)) = &mut calls {
                    question.tool = T::NAME.to_owned();
                }
                calls
            };
            self.contents.intents.push((name, Box::new(plan)));
        }
        self
    }

    /// The patterns of its tools' intents: `files!("video.rules")`.
    pub fn rules(mut self, files: impl Into<Vec<File>>) -> Self {
        self.contents.rules = files.into();
        self
    }

    /// What its sentences may name beyond the words of its patterns. A slip in one is then mended.
    pub fn names(mut self, list: fn(&H) -> Vec<String>) -> Self {
        let host = self.host.clone();
        self.contents.names = Some(Box::new(move || list(&host)));
        self
    }

    /// What a sentence gets when there is no model, and the rules have missed it for this reason.
    pub fn fallback(mut self, offer: fn(&H, &Context<'_>, &Miss) -> Option<Fallback>) -> Self {
        let host = self.host.clone();
        self.contents.fallback = Some(Box::new(move |context, miss| offer(&host, context, miss)));
        self
    }

    /// What the planner is told of using these tools together, whenever it is shown one of them.
    pub fn hint(mut self, hint: &'static str) -> Self {
        self.contents.hint = Some(hint);
        self
    }

    /// A time in its commands is their own: "cancel the alarm at 7" is not to be done at 7.
    pub fn keeps_time(mut self) -> Self {
        self.contents.keeps_time = true;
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

fn spec<T: Tool>() -> model::Tool {
    let (description, input) = schema::input::<T>();
    let annotations = ToolAnnotations::new()
        .read_only(T::EFFECTS.iter().all(|effect| effect.is_read()))
        .destructive(T::DESTRUCTIVE)
        .open_world(T::OPEN_WORLD);
    model::Tool::new(T::NAME, description, input)
        .with_raw_output_schema(schema::output::<T::Output>().into())
        .with_annotations(annotations)
}

fn parse<T: Tool>(arguments: &JsonObject) -> Result<T, Problem> {
    T::deserialize(arguments)
        .map_err(|cause| problem!(Invalid: "invalid_arguments", tool = T::NAME, cause = cause))
}
