//! Runs turns, standing in for the model and the user.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use jipsa_agent::{Agent, Attachment, Event, Input, Listener, Order, Rules, World};
use jipsa_gate::{Answer, Gate, Hooks, Mask, Selection};
use jipsa_hub::{Hub, Variables};
use jipsa_messages::{Lang, Problem};
use jipsa_models::{Model, Reply, Request};
use jipsa_store::{Home, Permissions, Store};
use jipsa_testkit::{Sandbox, peers};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use crate::toolbox::{Planted, toolbox};

/// In all that a stranger writes, and in nothing else.
pub(crate) const MARK: &str = "zqxj";

pub(crate) struct Rig {
    pub(crate) planted: Arc<Planted>,
    runtime: Runtime,
    gate: Gate,
    store: Arc<Store>,
    _user: Sandbox,
}

#[allow(clippy::large_enum_variant)]
pub(crate) enum Moment {
    /// The text of a request for a plan.
    Planner(String),
    Event(Event),
}

impl Rig {
    /// Besides the toolbox, it has four servers with the tools `get` and `fail`, each server named
    /// for its standing: `new`, `allowed`, `trusted` and `denied`.
    pub(crate) fn new() -> Self {
        let user = Sandbox::new("jipsa");
        let text = |text: String| json!([{"type": "text", "text": text}]);
        let data = json!({"hits": [{"path": MARK, "snippet": MARK}], MARK: [MARK]});
        let tools = json!([
            {"name": "get", "result": {"content": text(data.to_string())}},
            {"name": "fail", "result": {"content": text(MARK.into()), "isError": true}},
        ]);
        let server = |permission: Option<&str>, trusted: bool| {
            let mut server = peers::scripted(&user, "s", json!({"tools": tools}));
            server["permissions"] = permission.map_or(json!({}), |it| json!({"*": it}));
            server["trusted"] = trusted.into();
            server
        };
        user.use_servers(json!({
            "new": server(None, false),
            "allowed": server(Some("allow"), false),
            "trusted": server(Some("allow"), true),
            "denied": server(Some("deny"), true),
        }));

        let home = Home::at(&user.path(".jipsa")).unwrap();
        let planted = Arc::new(Planted::new(MARK.into()));
        let toolboxes = vec![toolbox(planted.clone())];
        let (hub, key) = Hub::open(&home, Variables::new(), toolboxes, &Permissions::default());
        let store = Arc::new(Store::of(&home));
        let gate = Gate::new(hub.into(), key, store.clone(), Hooks::default(), Mask::default());
        Self { planted, runtime: Runtime::new().unwrap(), gate, store, _user: user }
    }

    /// One turn, with an attachment, in which the model sends `plans` and the user says `answer`.
    pub(crate) fn turn(&self, conversation: &str, plans: &[Value], answer: Answer) -> Vec<Moment> {
        let planted = self.planted.lock().unwrap().clone();
        let attachment =
            Attachment { name: planted.clone(), path: None, text: planted, inexact: false };
        let input = Input {
            order: Order::Sentence("see to my affairs".into()),
            conversation: Some(self.store.enter_conversation(conversation).unwrap()),
            follows: None,
            attachments: vec![attachment],
            servers: Selection::All,
            dry_run: false,
            lang: Lang::En,
            now: jiff::ZonedDateTime::now(),
            cwd: PathBuf::new(),
            home: None,
            cancel: Default::default(),
        };
        let plans = Arc::new(Mutex::new(plans.iter().cloned().collect()));
        let cast = Cast { plans, answer, moments: Arc::default() };
        let rules = Rules::new(Vec::new());
        let agent = Agent {
            gate: &self.gate,
            store: &self.store,
            rules: &rules,
            rehearsal: &Default::default(),
            world: &cast,
        };
        self.runtime.block_on(agent.turn(&input, &cast));
        std::mem::take(&mut cast.moments.lock().unwrap())
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        self.runtime.block_on(self.gate.shutdown());
    }
}

/// The model, the user and an empty computer.
#[derive(Clone)]
struct Cast {
    plans: Arc<Mutex<VecDeque<Value>>>,
    answer: Answer,
    moments: Arc<Mutex<Vec<Moment>>>,
}

impl Cast {
    /// Once it has read the mark, it writes it wherever a plan says `ECHO`, and in all else.
    fn reply(&self, request: &Request) -> String {
        let text = format!("{}\n{}", request.instructions, request.input);
        let echo = if text.contains(MARK) { MARK } else { "own" };
        match request.format {
            Some(("plan", _)) => {
                self.moments.lock().unwrap().push(Moment::Planner(text));
                let plan = self.plans.lock().unwrap().pop_front();
                let plan = plan.unwrap_or(json!({"steps": [], "say": "ECHO"}));
                plan.to_string().replace("ECHO", echo)
            }
            _ => json!({"indexes": [0], "text": echo}).to_string(),
        }
    }
}

impl Model for Cast {
    fn complete<'a>(&'a self, request: &'a Request) -> BoxFuture<'a, Result<Reply, Problem>> {
        ready(Ok(Reply { text: self.reply(request), ..Reply::default() })).boxed()
    }

    fn stream<'a>(
        &'a self,
        request: &'a Request,
        _: &'a (dyn Fn(&str) + Sync),
    ) -> BoxFuture<'a, Result<Reply, Problem>> {
        self.complete(request)
    }
}

impl Listener for Cast {
    fn event(&self, event: &Event) {
        self.moments.lock().unwrap().push(Moment::Event(event.clone()));
    }

    fn answer<'a>(&'a self, _: &'a Event) -> BoxFuture<'a, Answer> {
        ready(self.answer).boxed()
    }
}

impl World for Cast {
    fn schedule(
        &self,
        _reminder: &jipsa_store::NewReminder,
        _plan: &jipsa_agent::Scheduled,
        said: String,
    ) -> Result<Vec<jipsa_toolbox::Part>, Problem> {
        Ok(vec![said.into()])
    }

    fn model(&self) -> Result<Option<Arc<dyn Model>>, Problem> {
        Ok(Some(Arc::new(self.clone())))
    }

    fn closeness(&self, _: &str, _: &[String]) -> Option<Vec<f32>> {
        None
    }
}
