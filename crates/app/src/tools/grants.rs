//! All that lets a tool run unasked: the user's lasting answers, and what `mcp.json` allows.

use std::hash::{DefaultHasher, Hash, Hasher};

use jipsa_gate::{Offer, Selection, may_replace};
use jipsa_hub::{Tool, Written};
use jipsa_messages::{Cure, Message, Problem, message, problem};
use jipsa_store::{Grant, Permission, Permissions, Scope};
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::App;

#[derive(Debug, Serialize, JsonSchema)]
pub struct GrantList {
    /// What the user answered "always" or "trust" to.
    pub grants: Vec<GrantInfo>,
    /// What `mcp.json` allows and trusts.
    pub from_settings: Vec<GrantInfo>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct GrantInfo {
    /// Names this grant alone, for revoking it.
    pub id: String,
    pub server: String,
    #[serde(flatten)]
    pub permit: Permit,
    /// The tool has changed or gone since, so the grant no longer counts.
    pub lapsed: bool,
    /// Why it is not in use now. It counts again once that changes.
    pub paused: Option<Pause>,
    /// The user is still asked before the tool replaces a file.
    pub asks_to_replace: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[schemars(transform = exclusive)]
pub enum Permit {
    /// `mcp.json` allows a tool, or all whose names start as `tool` does before its `*`.
    Allow { tool: String },
    /// `mcp.json` trusts the server.
    Trusted,
    #[serde(untagged)]
    Answered(Scope),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pause {
    ServerOff,
    /// The server was taken out of `mcp.json` by hand.
    ServerMissing,
    SetToAsk,
    Denied,
}

impl App {
    pub async fn grants(&self) -> Result<GrantList, Problem> {
        self.hub.reload()?;
        let listed = self.hub.settings().read()?;
        let offer = self.gate.offer(&Selection::All).await?;
        let all = self.all_grants()?.into_iter().map(|it| self.judged(it, &listed, &offer));
        let (grants, from_settings) = all.partition(|it| matches!(it.permit, Permit::Answered(_)));
        Ok(GrantList { grants, from_settings })
    }

    /// Revokes one grant by its id, or else all of a tool, by its full name, or of a server.
    pub fn revoke(&self, name: &str) -> Result<usize, Problem> {
        self.hub.reload()?;
        let mut grants = self.all_grants()?;
        grants.retain(|it| {
            it.id == name || it.server == name || it.name() == name || it.tool() == Some(name)
        });
        grants.iter().try_for_each(|grant| self.take_back(grant))?;
        self.hub.reload()?;
        match grants.len() + usize::from(self.exempt_from_pattern(name)?) {
            0 => Err(problem!(NotFound: "grant_unknown", name = name).with_cure(Cure::ListGrants)),
            count => Ok(count),
        }
    }

    fn all_grants(&self) -> Result<Vec<GrantInfo>, Problem> {
        let answered = |Grant { server, scope }| GrantInfo::new(server, Permit::Answered(scope));
        let mut grants: Vec<_> = self.store.grants()?.into_iter().map(answered).collect();
        for Written { name, json } in self.hub.settings().read()? {
            let permissions = json["permissions"].as_object().into_iter().flatten();
            let allowed = permissions.filter(|(_, permission)| *permission == "allow");
            let allowed = allowed.map(|(tool, _)| Permit::Allow { tool: tool.clone() });
            let permits = (json["trusted"] == true).then_some(Permit::Trusted).into_iter();
            grants.extend(permits.chain(allowed).map(|it| GrantInfo::new(name.clone(), it)));
        }
        // A pattern comes before the names that it covers, and so is revoked before them.
        grants.sort_by(|a, b| (&a.server, a.tool()).cmp(&(&b.server, b.tool())));
        Ok(grants)
    }

    /// Adds whether it counts. A server that can't be asked says nothing about its tools.
    fn judged(&self, mut grant: GrantInfo, listed: &[Written], offer: &Offer) -> GrantInfo {
        let Some(server) = self.hub.servers().into_iter().find(|it| it.name() == grant.server)
        else {
            let is_listed = listed.iter().any(|it| it.name == grant.server);
            grant.paused = Some(if is_listed { Pause::ServerOff } else { Pause::ServerMissing });
            return grant;
        };
        if let Permit::Answered(scope) = &grant.permit
            && let Some((tool, fingerprint)) = scope.tool()
        {
            let permission = server.standing().permissions.of(tool);
            grant.paused = match permission {
                Some(Permission::Ask) => Some(Pause::SetToAsk),
                Some(Permission::Deny) => Some(Pause::Denied),
                Some(Permission::Allow) | None => None,
            };
            let is_offered =
                |it: &Tool| it.server == grant.server && it.is_as_granted(tool, fingerprint);
            let is_hidden = grant.paused == Some(Pause::Denied)
                || offer.failures.iter().any(|(server, _)| *server == grant.server);
            grant.lapsed = !is_hidden && !offer.tools.iter().any(is_offered);
            grant.asks_to_replace = permission.is_none()
                && offer.tools.iter().any(|it| is_offered(it) && may_replace(it));
        }
        grant
    }

    fn take_back(&self, GrantInfo { server, permit, .. }: &GrantInfo) -> Result<(), Problem> {
        match permit {
            Permit::Answered(scope) => {
                self.store.revoke_one(&Grant { server: server.clone(), scope: scope.clone() })
            }
            Permit::Allow { tool } => self.stop_allowing(server, tool),
            Permit::Trusted => self.hub.settings().change(server, |entry| {
                remove(entry, "trusted");
                Ok(())
            }),
        }
    }

    /// Makes one tool ask, where a pattern allows it among others. Returns whether one did.
    fn exempt_from_pattern(&self, name: &str) -> Result<bool, Problem> {
        let Some(server) = self.hub.server_of(name).filter(|it| !it.is_built_in()) else {
            return Ok(false);
        };
        let tool = &name[server.name().len() + 1..];
        let is_absent = |all: Vec<Tool>| all.iter().all(|it| it.name != name);
        if server.standing().permissions.of(tool) != Some(Permission::Allow)
            || server.known_tools().and_then(Result::ok).is_some_and(is_absent)
        {
            return Ok(false);
        }
        self.stop_allowing(server.name(), tool)?;
        self.hub.reload().map(|()| true)
    }

    fn stop_allowing(&self, server: &str, tool: &str) -> Result<(), Problem> {
        self.hub.settings().change(server, |entry| {
            let Some(permissions) = entry.get_mut("permissions") else { return Ok(()) };
            remove(permissions, tool);
            // A wider pattern would go on allowing it, or deny it.
            let wider = Permissions::deserialize(&*permissions).ok().and_then(|it| it.of(tool));
            if wider.is_some_and(|it| it != Permission::Ask) {
                permissions[tool] = json!(Permission::Ask);
            }
            Ok(())
        })
    }
}

impl GrantInfo {
    fn new(server: String, permit: Permit) -> Self {
        let mut hasher = DefaultHasher::new();
        json!([&server, &permit]).to_string().hash(&mut hasher);
        let id = format!("{:08x}", hasher.finish() >> 32);
        Self { id, server, permit, lapsed: false, paused: None, asks_to_replace: false }
    }

    /// The tool's full name, or the server's.
    pub fn name(&self) -> String {
        self.tool().map_or_else(|| self.server.clone(), |tool| format!("{}/{tool}", self.server))
    }

    /// What it allows, and then why it doesn't now.
    pub fn remarks(&self) -> impl Iterator<Item = Message> {
        let meaning = match &self.permit {
            Permit::Allow { .. } => message!("grant_allow"),
            Permit::Trusted => message!("grant_trusted"),
            Permit::Answered(Scope::Trust) => message!("grant_trust"),
            Permit::Answered(Scope::Tool { .. }) => message!("grant_tool"),
            Permit::Answered(Scope::Flow { source, .. }) => message!("grant_flow", source = source),
        };
        let pause = self.paused.map(|pause| match pause {
            Pause::ServerOff => message!("grant_server_off"),
            Pause::ServerMissing => message!("grant_server_missing"),
            Pause::SetToAsk => message!("grant_set_to_ask"),
            Pause::Denied => message!("grant_denied"),
        });
        let limit = self.asks_to_replace.then(|| message!("grant_asks_to_replace"));
        [meaning]
            .into_iter()
            .chain(self.lapsed.then(|| message!("grant_lapsed")).or(pause).or(limit))
    }

    fn tool(&self) -> Option<&str> {
        match &self.permit {
            Permit::Allow { tool } => Some(tool),
            Permit::Trusted => None,
            Permit::Answered(scope) => scope.tool().map(|(tool, _)| tool),
        }
    }
}

/// Says that a value is of one kind only, which an untagged variant hides from the schema.
fn exclusive(schema: &mut Schema) {
    if let Some(kinds) = schema.remove("anyOf") {
        schema.insert("oneOf".into(), kinds);
    }
}

fn remove(object: &mut Value, key: &str) {
    if let Value::Object(fields) = object {
        fields.shift_remove(key);
    }
}
