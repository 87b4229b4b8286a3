//! Showing what a server would do, and asking before it may.

use jipsa_app::App;
use jipsa_app::servers::Proposal;
use jipsa_hub::Disclosure;
use jipsa_messages::{Cure, Message, Problem, message, problem};
use serde_json::json;

use crate::attendant::confirm;
use crate::output::{Output, note};
use crate::terminal::is_attended;

#[derive(Clone, Copy)]
pub(super) struct Consent {
    pub(super) output: Output,
    /// The user has agreed beforehand that it may run. That doesn't cover private addresses.
    pub(super) yes: bool,
}

impl Consent {
    /// Adds a server, disabled unless the user agrees.
    pub(super) async fn add(self, app: &App, proposal: &mut Proposal) -> Result<(), Problem> {
        self.describe(proposal);
        proposal.entry.disabled = proposal.entry.disabled || !self.may_run(proposal).await?;
        if !proposal.entry.disabled && self.may_go_private(proposal).await? {
            (proposal.entry.allow_private, proposal.needs_allow_private) = (true, false);
        }
        app.add_server(proposal)
    }

    pub(super) async fn enable(self, app: &App, name: &str) -> Result<(), Problem> {
        let proposal = app.review_server(name)?;
        self.describe(&proposal);
        if !self.may_run(&proposal).await? {
            return Err(problem!(Declined: "server_disabled", server = name)
                .with_cure(Cure::EnableServer { server: name.into() }));
        }
        app.enable_server(&proposal, self.may_go_private(&proposal).await?)
    }

    async fn may_run(self, proposal: &Proposal) -> Result<bool, Problem> {
        let question = match proposal.entry.url {
            Some(_) => message!("consent_connect"),
            None => message!("consent_run"),
        };
        Ok(self.yes || self.ask(question).await?)
    }

    async fn may_go_private(self, proposal: &Proposal) -> Result<bool, Problem> {
        let may = proposal.needs_allow_private && self.ask(message!("consent_private")).await?;
        if proposal.needs_allow_private && !may {
            self.say(message!("consent_private_needed", server = proposal.name));
        }
        Ok(may)
    }

    async fn ask(self, question: Message) -> Result<bool, Problem> {
        match is_attended() {
            true => {
                confirm(&question, self.output.lang).await.ok_or(problem!(Cancelled: "cancelled"))
            }
            false => Ok(false),
        }
    }

    fn describe(self, proposal: &Proposal) {
        let Proposal { name, entry, source, .. } = proposal;
        note(&source.as_ref().map_or(name.clone(), |source| format!("{name}  ({source})")));
        // Whoever is asked sees everything, as a blot could hide a payload. A log doesn't.
        let shown = if !self.yes && is_attended() { entry.clone() } else { entry.masked() };
        self.say(match entry.url {
            Some(_) => message!("consent_address", url = shown.target()),
            None => message!("consent_command", command = shown.target()),
        });
        entry.cwd.iter().for_each(|cwd| self.say(message!("consent_folder", path = json!(cwd))));
        for (name, value) in &shown.env {
            self.say(message!("consent_env", name = name.escape_debug(), value = json!(value)));
        }
        for name in entry.headers.keys() {
            self.say(message!("consent_header", name = name.escape_debug()));
        }
        for Disclosure { variable, to, missing } in &proposal.variables {
            self.say(match missing {
                true => message!("consent_variable_unset", variable = variable, to = to),
                false => message!("consent_variable", variable = variable, to = to),
            });
        }
        if !proposal.dropped.is_empty() {
            self.say(message!("consent_dropped", keys = proposal.dropped.join(", ")));
        }
        proposal.warnings.iter().for_each(|warning| note(&format_args!("  {warning}")));
        self.say(message!("consent_trust"));
    }

    fn say(self, message: Message) {
        note(&format_args!("  {}", message.render(self.output.lang)));
    }
}
