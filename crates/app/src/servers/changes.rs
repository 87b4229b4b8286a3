//! Adding, changing and removing servers. Each change takes effect at once.

use std::collections::BTreeSet;

use jipsa_hub::{Disclosure, Entry};
use jipsa_messages::{Problem, Report, problem};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::App;

/// A server that could be added, with what the user should know before agreeing.
#[derive(Serialize, JsonSchema)]
pub struct Proposal {
    pub name: String,
    #[serde(skip)]
    pub entry: Entry,
    /// The file that it was found in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    pub variables: BTreeSet<Disclosure>,
    /// Its address would be refused without `allowPrivate`.
    pub needs_allow_private: bool,
    /// The keys of another client's that were left out.
    pub dropped: Vec<String>,
    pub warnings: Vec<Report>,
}

impl App {
    /// Checks a new entry, and changes nothing.
    pub fn propose_server(&self, name: &str, written: &Value) -> Result<Proposal, Problem> {
        self.check_name(name)?;
        self.proposal(name, Entry::parse(name, written)?)
    }

    /// An existing entry, as the user should see it before it is enabled.
    pub fn review_server(&self, name: &str) -> Result<Proposal, Problem> {
        self.proposal(name, self.hub.settings().get(name)?.entry()?)
    }

    pub fn add_server(&self, name: &str, entry: &Entry) -> Result<(), Problem> {
        self.check_name(name)?;
        // An earlier server of this name may have been deleted by hand.
        self.forget_server(name)?;
        self.hub.settings().add(name, entry)?;
        self.hub.reload()
    }

    /// Applies a JSON merge patch (RFC 7396), unless the entry would make no sense afterwards.
    pub fn edit_server(&self, name: &str, patch: &Value) -> Result<(), Problem> {
        self.hub.settings().change(name, |written| {
            amend(written, patch);
            self.hub.check(name, &Entry::parse(name, written)?)
        })?;
        self.hub.reload()
    }

    pub fn set_server_enabled(&self, name: &str, enabled: bool) -> Result<(), Problem> {
        self.hub.settings().change(name, |written| {
            merge(written, &json!({"disabled": (!enabled).then_some(true)}));
            Ok(())
        })?;
        self.hub.reload()
    }

    /// Its tokens and what was granted to it go with it.
    pub fn remove_server(&self, name: &str) -> Result<(), Problem> {
        self.hub.settings().remove(name)?;
        self.hub.reload()?;
        self.forget_server(name)
    }

    pub(super) fn proposal(&self, name: &str, entry: Entry) -> Result<Proposal, Problem> {
        self.hub.check(name, &entry)?;
        let variables = &self.setup.environment.variables;
        Ok(Proposal {
            name: name.to_owned(),
            source: None,
            variables: entry.disclosures(variables),
            needs_allow_private: entry.needs_allow_private(variables),
            dropped: Vec::new(),
            warnings: self.reports(entry.warnings(name)),
            entry,
        })
    }

    pub(super) fn check_name(&self, name: &str) -> Result<(), Problem> {
        let is_toolbox = self.hub.servers().iter().any(|it| it.is_built_in() && it.name() == name);
        // A comma separates the names in `--servers`, and hints quote a name for the shell.
        let is_awkward = |c: char| ",\"$`\\!".contains(c) || c.is_control();
        if name.is_empty()
            || name != name.trim()
            || name.starts_with('-')
            || name.contains(is_awkward)
        {
            Err(problem!("server_name_invalid", server = name.escape_debug()))
        } else if is_toolbox || self.hub.settings().get(name).is_ok() {
            Err(problem!("server_exists", server = name))
        } else {
            Ok(())
        }
    }

    fn forget_server(&self, name: &str) -> Result<(), Problem> {
        self.store.revoke(name, None)?;
        self.store.unpin(name)?;
        self.hub.forget(name)
    }
}

/// A new address or command also takes the place of whatever only the old one needed.
pub(super) fn amend(written: &mut Value, patch: &Value) {
    let (is_local, is_remote) = (patch["command"].is_string(), patch["url"].is_string());
    if is_local || is_remote {
        if is_local != written["command"].is_string() {
            merge(written, &json!({"type": null}));
        }
        merge(written, &json!({"serverUrl": null, "httpUrl": null}));
    }
    merge(written, patch);
}

fn merge(target: &mut Value, patch: &Value) {
    let Value::Object(changes) = patch else { return target.clone_from(patch) };
    let mut fields =
        if let Value::Object(fields) = target.take() { fields } else { Default::default() };
    for (key, change) in changes {
        match change {
            Value::Null => drop(fields.shift_remove(key)),
            change => merge(fields.entry(key).or_insert(Value::Null), change),
        }
    }
    *target = fields.into();
}
