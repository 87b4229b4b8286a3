//! Which key goes to which server. A key stays with the host that it was given for, however the
//! address comes to change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use jipsa_messages::Problem;
use jipsa_models::{ModelName, Provider};
use jipsa_store::{Format, Secrets, Vault, file};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use url::Url;

use super::Setup;

const HOSTS: Format = Format(&[]);

/// A provider's API at some address.
pub(crate) struct Endpoint {
    provider: Provider,
    host: String,
    /// The variables that may hold its key.
    variables: Vec<&'static str>,
    /// Whether the environment names this host, and so meant its keys for it.
    is_overridden: bool,
}

/// The hosts that each key is for.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Hosts {
    /// By a key's fingerprint.
    keys: BTreeMap<String, BTreeSet<String>>,
    /// The model's provider and host when this record began. Keys that were stored before then
    /// have no entry of their own.
    first: Option<(String, String)>,
}

impl Setup {
    pub(crate) fn chat_endpoint(
        &self,
        provider: Provider,
        url: Option<&str>,
    ) -> Result<Endpoint, Problem> {
        let host = origin(&provider.base_url(url)?);
        let variables = [&["JIPSA_MODEL_KEY"], provider.key_variables()].concat();
        let is_overridden = self.names("JIPSA_MODEL_URL", &host);
        Ok(Endpoint { provider, host, variables, is_overridden })
    }

    pub(crate) fn image_endpoint(&self, provider: Provider, url: &Url) -> Endpoint {
        let host = origin(url);
        let is_overridden = self.names("JIPSA_IMAGE_URL", &host);
        Endpoint { provider, host, variables: provider.key_variables().into(), is_overridden }
    }

    /// The key to send now. One from the environment stays with this host from then on.
    pub(crate) fn key(&self, to: &Endpoint) -> Result<Option<String>, Problem> {
        self.settle_key(to)?;
        self.find_key(to)
    }

    /// The environment's key for a host, or else the one that setup stored for it.
    pub(super) fn find_key(&self, to: &Endpoint) -> Result<Option<String>, Problem> {
        let hosts = self.hosts()?;
        if let Some(key) = self.key_in_environment(to, &hosts) {
            return Ok(Some(key.to_owned()));
        }
        // The keychain may prompt, so it is left alone unless setup can have put a key there.
        if self.settings.model.is_none() {
            return Ok(None);
        }
        let key = Secrets::of(&self.home).get(to.provider.id())?;
        Ok(key.filter(|key| match hosts.of(key) {
            Some(own) => own.contains(&to.host),
            None => hosts.takes_unrecorded_key(to),
        }))
    }

    /// Ties the environment's key to this host, unless it has one.
    pub(super) fn settle_key(&self, to: &Endpoint) -> Result<(), Problem> {
        let hosts = self.hosts()?;
        let new = self.key_in_environment(to, &hosts).filter(|key| hosts.of(key).is_none());
        // A home that can't be written must not keep the model from answering.
        if let Some(Err(problem)) = new.map(|key| self.tie(key, to)) {
            tracing::warn!(%problem, "the key's host was not recorded");
        }
        Ok(())
    }

    pub(super) fn store_key(&self, key: &str, to: &Endpoint) -> Result<Vault, Problem> {
        self.tie(key, to)?;
        Secrets::of(&self.home).set(to.provider.id(), key)
    }

    pub(super) fn tie(&self, key: &str, to: &Endpoint) -> Result<(), Problem> {
        self.change_hosts(|hosts| {
            hosts.keys.entry(fingerprint(key)).or_default().insert(to.host.clone());
        })
    }

    pub(super) fn erase_keys(&self) -> Result<(), Problem> {
        let secrets = Secrets::of(&self.home);
        Provider::ALL.into_iter().try_for_each(|provider| secrets.remove(provider.id()))?;
        let _lock = file::lock(&self.hosts_file())?;
        file::save(&self.hosts_file(), &HOSTS, Hosts::default())
    }

    /// Begins the record in a home that has a model and none yet, before its address can change.
    pub(crate) fn record_key_hosts(&self) {
        if self.settings.model.is_some()
            && !self.hosts_file().exists()
            && let Err(problem) = self.change_hosts(|_| {})
        {
            tracing::debug!(%problem, "the keys' hosts were not recorded");
        }
    }

    /// The variable that holds a provider's own key.
    pub(crate) fn key_variable(&self, provider: Provider) -> Option<&'static str> {
        provider.key_variables().iter().copied().find(|name| self.environment.get(name).is_some())
    }

    fn key_in_environment(&self, to: &Endpoint, hosts: &Hosts) -> Option<&str> {
        to.variables.iter().find_map(|name| {
            let key = self.environment.get(name)?;
            let is_providers = to.provider.key_variables().contains(name) && to.is_usual();
            let is_for_host = hosts.of(key).is_none_or(|own| own.contains(&to.host));
            (to.is_overridden || is_providers || is_for_host).then_some(key)
        })
    }

    fn names(&self, variable: &str, host: &str) -> bool {
        let url = self.environment.get(variable).and_then(|url| Url::parse(url).ok());
        url.is_some_and(|url| origin(&url) == host)
    }

    fn hosts(&self) -> Result<Hosts, Problem> {
        let configured = || {
            let provider = self.settings.model.as_ref()?.parse::<ModelName>().ok()?.provider;
            let url = provider.base_url(self.settings.model_url.as_deref()).ok()?;
            Some((provider.id().to_owned(), origin(&url)))
        };
        let stored = file::load(&self.hosts_file(), &HOSTS)?;
        Ok(stored.unwrap_or_else(|| Hosts { first: configured(), ..Hosts::default() }))
    }

    fn change_hosts(&self, change: impl FnOnce(&mut Hosts)) -> Result<(), Problem> {
        let path = self.hosts_file();
        let _lock = file::lock(&path)?;
        let mut hosts = self.hosts()?;
        change(&mut hosts);
        file::save(&path, &HOSTS, hosts)
    }

    fn hosts_file(&self) -> PathBuf {
        self.home.data("key-hosts.json")
    }
}

impl Endpoint {
    /// Whether it is on the provider's own host.
    fn is_usual(&self) -> bool {
        self.provider.base_url(None).is_ok_and(|url| origin(&url) == self.host)
    }
}

impl Hosts {
    fn of(&self, key: &str) -> Option<&BTreeSet<String>> {
        self.keys.get(&fingerprint(key))
    }

    /// A key from before the record may have been in use at the environment's address as well.
    fn takes_unrecorded_key(&self, to: &Endpoint) -> bool {
        match &self.first {
            Some((provider, host)) if provider == to.provider.id() => {
                *host == to.host || to.is_overridden
            }
            _ => to.is_usual(),
        }
    }
}

fn origin(url: &Url) -> String {
    url.origin().ascii_serialization()
}

/// Enough to tell one user's keys apart, and too little to find one by.
fn fingerprint(key: &str) -> String {
    hex::encode(&Sha256::digest(key)[..4])
}
