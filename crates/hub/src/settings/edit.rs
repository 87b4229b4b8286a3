//! Changing an entry, so that what was meant for one host or program never goes to another.

use jipsa_messages::{Message, Problem, message, problem};
use jipsa_store::{Permission, Permissions};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::address::host_in;
use super::entry::address;
use super::secrecy::{self, Purpose};
use super::{Destination, Entry, form, variables};
use crate::Variables;

/// A change to one entry.
pub struct Edit {
    /// A JSON merge patch (RFC 7396).
    pub(super) patch: Value,
    /// What to call each secret in it that the user did not give, but had kept from before.
    pub(super) kept_secrets: Vec<String>,
}

/// An entry now leads to another host or program.
pub struct Moved {
    /// The settings that were taken out, since they were meant for the old one.
    pub left_behind: Vec<Message>,
}

impl Edit {
    pub fn new(patch: Value) -> Self {
        Self { patch, kept_secrets: Vec::new() }
    }

    /// Applies the patch and nothing else, as befits an entry that has yet to be added.
    pub fn amend(&self, written: &mut Value) {
        let patch = &self.patch;
        // A new address or command also takes the place of whatever only the old one needed.
        let (is_local, is_remote) = (patch["command"].is_string(), patch["url"].is_string());
        if is_local || is_remote {
            if is_local != written["command"].is_string() {
                merge(written, &json!({"type": null}));
            }
            merge(written, &json!({"serverUrl": null, "httpUrl": null}));
        }
        merge(written, patch);
    }

    /// Applies the patch. If it moves the server, only what it gives anew goes along.
    pub fn apply(
        &self,
        server: &str,
        written: &mut Value,
        variables: &Variables,
    ) -> Result<Option<Moved>, Problem> {
        let before = lenient(written);
        self.amend(written);
        let after = Entry::parse(server, written)?;
        let issuer = |entry: &Entry| {
            host_in(&variables::expand_known(entry.oauth.token_url.as_ref()?, variables))
        };
        let mut stale = if destination(&before, variables) != destination(&after, variables) {
            self.refuse_kept_secrets(server, &after)?;
            belongings(&before, &after, variables)
        } else if issuer(&before).zip(issuer(&after)).is_some_and(|(old, new)| old != new) {
            vec![("oauth", Some("clientSecret".to_owned()))]
        } else {
            return Ok(None);
        };
        stale.retain(|(key, inner)| {
            let has =
                |it: &Value| !inner.as_ref().map_or(&it[key], |inner| &it[key][inner]).is_null();
            has(written) && !has(&self.patch)
        });
        let restricted = json!(restrictions(&after.permissions));
        let mut left_behind = Vec::new();
        for (key, inner) in stale {
            let rest =
                inner.as_ref().filter(|_| key == "permissions").and_then(|it| restricted.get(it));
            let removal = inner.as_ref().map_or(Value::Null, |inner| json!({inner: rest}));
            merge(written, &json!({key: removal}));
            if written[key] == json!({}) {
                merge(written, &json!({key: null}));
            }
            left_behind.push(setting_name(key, inner.as_deref().unwrap_or_default()));
        }
        left_behind.dedup();
        Ok(Some(Moved { left_behind }))
    }

    /// A secret within an address or an argument can't just be taken out, so it is asked for.
    fn refuse_kept_secrets(&self, server: &str, after: &Entry) -> Result<(), Problem> {
        let masked = after.masked().args;
        let has_old_arguments = self.patch["args"].is_null() && masked != after.args;
        let in_arguments = || form::mask_names(&masked).next().filter(|_| has_old_arguments);
        match self.kept_secrets.first().cloned().or_else(in_arguments) {
            Some(key) => Err(problem!(Invalid: "server_secret_stays", server = server, key = key)),
            None => Ok(()),
        }
    }
}

/// What the user calls a setting.
fn setting_name(key: &str, inner: &str) -> Message {
    match key {
        "env" => message!("setting_variable", name = inner),
        "headers" => message!("setting_header", name = inner),
        "permissions" => message!("setting_allow", tool = inner),
        "oauth" if inner == "clientSecret" => message!("setting_client_secret"),
        "oauth" => message!("setting_oauth"),
        "trusted" => message!("setting_trusted"),
        _ => message!("setting_allow_private"),
    }
}

/// What restricts, of some permissions. An exception to a restriction stays one, but asks.
pub(crate) fn restrictions(permissions: &Permissions) -> Permissions {
    let Value::Object(all) = json!(permissions) else { return Permissions::default() };
    let mut restricting = all.clone();
    restricting.retain(|_, answer| *answer != "allow");
    let wider = Permissions::deserialize(json!(restricting)).unwrap_or_default();
    let excepted = all
        .into_iter()
        .filter(|(tool, answer)| *answer == "allow" && wider.of(tool) == Some(Permission::Deny));
    restricting.extend(excepted.map(|(tool, _)| (tool, json!(Permission::Ask))));
    Permissions::deserialize(Value::Object(restricting)).unwrap_or_default()
}

/// The keys, some with a key within them, that hold a secret or the user's trust.
fn belongings(
    before: &Entry,
    after: &Entry,
    variables: &Variables,
) -> Vec<(&'static str, Option<String>)> {
    let mut shareable = before.clone();
    secrecy::conceal(&mut shareable, Purpose::Sharing, |_, _| "${SECRET}".to_owned());
    let private = |key, values: Variables| {
        let values = values.into_iter();
        let values = values.filter(|(_, it)| !variables::mentions(it, variables).is_empty());
        values.map(move |(name, _)| (key, Some(name)))
    };
    let within = |key, value: Value, is_meant: fn(&Value) -> bool| {
        let fields = value.as_object().into_iter().flatten().filter(|(_, it)| is_meant(it));
        fields.map(|(name, _)| (key, Some(name.clone()))).collect::<Vec<_>>()
    };
    let host = |entry: &Entry| Some(address(entry.url.as_ref()?, variables)?.host()?.to_owned());
    private("headers", shareable.headers)
        .chain(private("env", shareable.env))
        .chain(within("oauth", json!(before.oauth), |_| true))
        .chain(within("permissions", json!(before.permissions), |answer| answer == "allow"))
        .chain(before.trusted.then_some(("trusted", None)))
        .chain(
            (before.allow_private && host(before) != host(after)).then_some(("allowPrivate", None)),
        )
        .collect()
}

fn destination(entry: &Entry, variables: &Variables) -> Destination {
    let mut entry = entry.clone();
    entry.texts_mut().for_each(|(_, text)| *text = variables::expand_known(text, variables));
    Destination::of(&entry)
}

/// The keys that make sense, of an entry that may not.
fn lenient(written: &Value) -> Entry {
    let mut keys = written.as_object().cloned().unwrap_or_default();
    keys.retain(|key, value| Entry::deserialize(json!({key: value})).is_ok());
    Entry::deserialize(Value::Object(keys)).unwrap_or_default()
}

fn merge(target: &mut Value, patch: &Value) {
    let Value::Object(changes) = patch else { return target.clone_from(patch) };
    let mut fields = if let Value::Object(fields) = target.take() { fields } else { Map::new() };
    for (key, change) in changes {
        match change {
            Value::Null => drop(fields.shift_remove(key)),
            change => merge(fields.entry(key).or_insert(Value::Null), change),
        }
    }
    *target = fields.into();
}
