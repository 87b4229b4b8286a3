//! Wiring, and each handler once for every front end.

mod answers;
mod attach;
mod conversations;
mod doctor;
mod environment;
mod files;
#[cfg(test)]
mod fuzz;
mod lending;
mod meanings;
mod media;
mod model;
mod preferences;
mod process;
pub mod schedule;
pub mod servers;
pub mod service;
mod shell;
pub mod signals;
mod tools;
mod web;
mod worker;
mod world;

use std::sync::Arc;
use std::time::SystemTime;

use jipsa_agent::{
    Agent, Attachment, Done, Event, Input, Listener, Order, PastTurn, Rehearsal, Rules,
};
use jipsa_gate::{Gate, Hooks, Mask, Selection};
use jipsa_hub::Hub;
use jipsa_messages::{Lang, Problem};
use jipsa_store::{Home, Settings, Store};
use jipsa_toolbox::Toolbox;
use jipsa_tools_agenda::Agenda;
use jipsa_tools_files::Files;
use tokio_util::sync::CancellationToken;

pub use attach::Upload;
pub use conversations::Conversation;
pub use doctor::Finding;
pub use environment::Environment;
pub use jipsa_toolbox::{Health, Part, ToolCall, View};
pub use jipsa_tools_images::Image;
pub use lending::AgentCall;
pub use model::ModelChoice;
pub use preferences::{PreferenceChanges, Preferences};
pub use tools::{GrantList, ToolInfo, ToolList};
pub use worker::Worker;

use crate::model::Setup;
use crate::world::Surroundings;

/// Jipsa, on one home. Opening it reads the settings and starts nothing.
pub struct App {
    setup: Arc<Setup>,
    store: Arc<Store>,
    /// For managing servers. Tools are called through the gate.
    hub: Arc<Hub>,
    gate: Gate,
    desktop: Option<Arc<jipsa_tools_desktop::Host>>,
    files: Arc<Files>,
    toolboxes: Vec<Toolbox>,
    rules: Rules,
    rehearsal: Rehearsal,
    agents_reads: lending::Reads,
}

/// What a front end asks of a turn.
#[derive(Debug, Clone)]
pub struct Command {
    pub order: Order,
    pub conversation: Option<String>,
    /// See [`Input::follows`].
    pub follows: Option<u32>,
    pub attachments: Vec<Attachment>,
    pub servers: Selection,
    pub dry_run: bool,
    /// Act as if no model were set up.
    pub no_model: bool,
}

impl App {
    pub fn open(environment: Environment) -> Result<Self, Problem> {
        let home = environment.home()?;
        let store = Arc::new(Store::of(&home));
        store.refuse_newer()?;
        let settings = Settings::load(&home)?;
        web::choose_proxy(&settings)?;
        let setup =
            Arc::new(Setup { environment, home, settings, last_client: Default::default() });
        setup.record_key_hosts();
        let Setup { environment, home, settings, .. } = &*setup;
        let variables = &environment.variables;
        let (secret, harmless) = environment.split_secrets();

        let index = files::open_index(home, environment, settings)?;
        let desktop =
            jipsa_platform::desktop::native(secret.into_keys().collect()).map(|desktop| {
                let index = index.clone();
                let indexed = move |name: &str| index.folders_named(name).unwrap_or_default();
                let clipboard = Worker::clipboard(&environment.executable);
                jipsa_tools_desktop::Host::new(
                    desktop,
                    clipboard,
                    home.data("launches.json"),
                    indexed,
                )
            });
        let files = files::open(index, desktop.clone(), environment);
        let (videos, images) =
            (media::videos(&setup, desktop.clone()), media::images(&setup, files.clone()));
        let answers = answers::open(&setup);
        let own = setup.clone();
        let agenda = Agenda::toolbox(store.clone(), move || own.will_ring());
        let toolboxes = [agenda].into_iter().chain(desktop.iter().map(|desktop| desktop.toolbox()));
        let toolboxes: Vec<_> = toolboxes
            .chain([files.toolbox(), videos.toolbox(), images.toolbox(), answers.toolbox()])
            .collect();
        tools::check_permissions(settings, &toolboxes)?;
        let (hub, key) =
            Hub::open(home, variables.clone(), toolboxes.clone(), &settings.permissions);
        let hub = Arc::new(hub);
        let hooks = Hooks::new(&settings.hooks, harmless)?;
        let gate = Gate::new(hub.clone(), key, store.clone(), hooks, Mask::new(variables));
        let rules = Rules::new(toolboxes.clone());
        Ok(Self {
            setup,
            store,
            hub,
            gate,
            desktop,
            files,
            toolboxes,
            rules,
            rehearsal: Rehearsal::default(),
            agents_reads: lending::Reads::default(),
        })
    }

    /// The language for anything but a reply.
    pub fn lang(&self) -> Lang {
        self.setup.environment.lang(self.setup.settings.lang, None)
    }

    pub fn home(&self) -> &Home {
        &self.setup.home
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The user's files, for a front end's own commands. Plans reach them through the gate.
    pub fn files(&self) -> &Arc<Files> {
        &self.files
    }

    /// The language that a reply to this order is in.
    pub fn lang_of(&self, order: &Order) -> Lang {
        self.setup.environment.lang(self.setup.settings.lang, order.sentence())
    }

    /// A sentence with no letters, such as the answer "3", keeps its conversation's language.
    fn lang_in(&self, conversation: Option<&Conversation>, order: &Order) -> Lang {
        const TURNS_BACK: u32 = 5;
        let has_letters = |sentence: &str| Lang::of_sentence(sentence).is_some();
        let earlier = || {
            let name = conversation?.name().ok()??;
            let turns = PastTurn::up_to(&self.store, &name, u32::MAX, TURNS_BACK, self.lang());
            turns.ok()?.into_iter().map(|turn| turn.text).rfind(|text| has_letters(text))
        };
        match order.sentence().filter(|sentence| !has_letters(sentence)).and_then(|_| earlier()) {
            Some(sentence) => self.lang_of(&Order::Sentence(sentence)),
            None => self.lang_of(order),
        }
    }

    /// Runs one turn. Its last event is the [`Done`] that is also returned.
    pub async fn turn(
        &self,
        command: Command,
        listener: &dyn Listener,
        cancel: CancellationToken,
    ) -> Done {
        match self.enter_conversation(&command) {
            Ok(conversation) => {
                self.turn_in(conversation.as_ref(), command, listener, cancel).await
            }
            Err(problem) => {
                let done = Done::failed(&problem, self.lang_of(&command.order));
                listener.event(&Event::Done(done.clone()));
                done
            }
        }
    }

    /// The same, for a front end that has entered the command's conversation itself.
    pub async fn turn_in(
        &self,
        conversation: Option<&Conversation>,
        command: Command,
        listener: &dyn Listener,
        cancel: CancellationToken,
    ) -> Done {
        let Command { order, follows, attachments, servers, dry_run, no_model, .. } = command;
        let began = SystemTime::now();
        let input = Input {
            lang: self.lang_in(conversation, &order),
            now: jiff::ZonedDateTime::now(),
            cwd: self.setup.environment.cwd.clone(),
            home: self.setup.environment.user_folder(),
            order,
            conversation: conversation.map(|it| it.id),
            follows,
            attachments,
            servers,
            dry_run,
            cancel,
        };
        let world = Surroundings::new(self, no_model);
        let agent = Agent {
            gate: &self.gate,
            store: &self.store,
            rules: &self.rules,
            rehearsal: &self.rehearsal,
            world: &world,
        };
        let done = agent.turn(&input, listener).await;
        if done.turn.is_none() && conversation.is_some_and(|it| it.name() == Ok(None)) {
            self.erase_caches(began);
        }
        done
    }

    /// Ends the servers that were started.
    pub async fn shutdown(&self) {
        self.gate.shutdown().await;
    }
}
