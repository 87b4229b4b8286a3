//! Adding, changing and removing servers. Each change takes effect at once.

use std::collections::BTreeSet;

use jipsa_hub::{Disclosure, Edit, Entry, Moved, Written, fingerprint, form};
use jipsa_messages::{Cure, Problem, Report, message, problem};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::App;

/// A server that could be added, with what the user should know before agreeing.
#[derive(Serialize, JsonSchema)]
pub struct Proposal {
    pub name: String,
    #[serde(skip)]
    pub entry: Entry,
    /// Restrictions that Jipsa can't read. They are saved with it, and hold it back.
    #[serde(skip)]
    pub unread: Map<String, Value>,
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

impl Proposal {
    /// Changes with anything in it, so that agreeing to one digest is agreeing to one entry.
    pub fn digest(&self) -> String {
        fingerprint(&(&self.name, self.written().json))
    }

    /// As it would be in `mcp.json`.
    pub(super) fn written(&self) -> Written {
        let mut json = json!(self.entry);
        self.unread.iter().for_each(|(key, value)| json[key] = value.clone());
        Written { name: self.name.clone(), json }
    }
}

impl App {
    /// Checks a new entry, and changes nothing.
    pub fn propose_server(&self, name: &str, written: &Value) -> Result<Proposal, Problem> {
        self.check_name(name)?;
        self.review(&Written { name: name.to_owned(), json: written.clone() })
    }

    /// An existing entry, as the user should see it before it is enabled.
    pub fn review_server(&self, name: &str) -> Result<Proposal, Problem> {
        self.review(&self.hub.settings().get(name)?)
    }

    pub fn add_server(&self, proposal: &Proposal) -> Result<(), Problem> {
        let name = &proposal.name;
        self.check_name(name)?;
        // An earlier server of this name may have been deleted by hand.
        self.forget_server(name)?;
        self.hub.settings().add(proposal.written())?;
        self.hub.reload()
    }

    /// Applies a JSON merge patch (RFC 7396), unless the entry would make no sense afterwards.
    /// Gives the settings that were left behind with another host or program.
    pub fn edit_server(&self, name: &str, patch: &Value) -> Result<Vec<String>, Problem> {
        self.change_server(name, |_| Ok(Edit::new(patch.clone())))
    }

    /// Its entry with all that may be secret hidden, for [`Self::submit_server_form`].
    pub fn server_form(&self, name: &str) -> Result<Value, Problem> {
        Ok(form::show(&self.hub.settings().get(name)?.parse()?))
    }

    /// Like [`Self::edit_server`], but what is still as the form showed it stays as it is.
    pub fn submit_server_form(&self, name: &str, patch: Value) -> Result<Vec<String>, Problem> {
        self.change_server(name, |written| form::read(written, patch))
    }

    /// The settings that submitting this form would leave behind. Nothing is changed.
    pub fn preview_server_form(&self, name: &str, patch: Value) -> Result<Vec<String>, Problem> {
        let mut written = self.hub.settings().get(name)?;
        let edit = form::read(&written, patch)?;
        let moved = edit.apply(name, &mut written.json, &self.setup.environment.variables)?;
        Ok(moved.map(|moved| self.left_behind(name, moved)).unwrap_or_default())
    }

    /// Lets a server run, unless its entry is no longer the one that the user reviewed.
    pub fn enable_server(&self, reviewed: &Proposal, allow_private: bool) -> Result<(), Problem> {
        let name = &reviewed.name;
        self.hub.settings().change(name, |written| {
            if Entry::parse(name, written)? != reviewed.entry {
                return Err(problem!(Conflict: "review_outdated", server = name));
            }
            Edit::new(json!({"disabled": null})).amend(written);
            if allow_private {
                written["allowPrivate"] = true.into();
            }
            Ok(())
        })?;
        self.hub.reload()
    }

    pub fn disable_server(&self, name: &str) -> Result<(), Problem> {
        self.hub.settings().change(name, |written| {
            Edit::new(json!({"disabled": true})).amend(written);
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
            unread: Map::new(),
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
            Err(problem!(Usage: "server_name_invalid", server = name.escape_debug()))
        } else if is_toolbox || self.hub.settings().get(name).is_ok() {
            Err(problem!(Conflict: "server_exists", server = name)
                .with_cure(Cure::EditServer { server: name.into() }))
        } else {
            Ok(())
        }
    }

    fn review(&self, written: &Written) -> Result<Proposal, Problem> {
        let proposal = self.proposal(&written.name, written.entry()?)?;
        Ok(Proposal { warnings: self.reports(written.warnings()), ..proposal })
    }

    fn change_server(
        &self,
        name: &str,
        edit: impl FnOnce(&Written) -> Result<Edit, Problem>,
    ) -> Result<Vec<String>, Problem> {
        let mut left_behind = Vec::new();
        self.hub.settings().change(name, |json| {
            let edit = edit(&Written { name: name.to_owned(), json: json.clone() })?;
            let moved = edit.apply(name, json, &self.setup.environment.variables)?;
            self.hub.check(name, &Entry::parse(name, json)?)?;
            // Before the file is written, so that the new server never runs under an old grant.
            if let Some(moved) = moved {
                left_behind = self.left_behind(name, moved);
                self.store.revoke(name, None)?;
                self.hub.forget(name)?;
            }
            Ok(())
        })?;
        self.hub.reload().map(|()| left_behind)
    }

    fn left_behind(&self, name: &str, moved: Moved) -> Vec<String> {
        let sign_in = self.hub.is_signed_in(name).then(|| message!("setting_sign_in"));
        moved.left_behind.into_iter().chain(sign_in).map(|it| it.render(self.lang())).collect()
    }

    fn forget_server(&self, name: &str) -> Result<(), Problem> {
        self.store.revoke(name, None)?;
        self.store.unpin(name)?;
        self.hub.forget(name)
    }
}
