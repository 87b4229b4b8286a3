//! Which model is used, and setting one up.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use jipsa_messages::{Problem, problem};
use jipsa_models::{Client, Model, ModelName, Provider, Request, Target};
use jipsa_store::{Home, Secrets, Settings, Vault};

use crate::{App, Environment};

const DEFAULT_TIMEOUT_SECONDS: u64 = 60;

/// A model that the user would like to use from now on.
pub struct ModelChoice {
    pub model: ModelName,
    pub url: Option<String>,
    /// Without one, the key that is already known is kept.
    pub key: Option<String>,
}

/// All that decides which services are used, in a form that a toolbox can keep.
pub(crate) struct Setup {
    pub(crate) environment: Environment,
    pub(crate) home: Home,
    pub(crate) settings: Settings,
    /// Kept for its open connection, which spares the next turn a handshake.
    pub(crate) last_client: Mutex<Option<(Target, Arc<Client>)>>,
}

impl App {
    /// The address that the environment gives the model, whatever the settings say.
    pub fn model_url_override(&self) -> Option<String> {
        self.setup.environment.get("JIPSA_MODEL_URL").map(String::from)
    }

    /// Tries a model with one small request, and only if it answers makes it the configured one.
    /// Returns where its key was put, if one was given.
    pub async fn set_up_model(&self, choice: ModelChoice) -> Result<Option<Vault>, Problem> {
        let (model, url, key) = (choice.model.clone(), choice.url.clone(), choice.key.clone());
        try_out(&*self.setup.client(choice)?).await?;

        let store = |key: String| Secrets::of(&self.setup.home).set(model.provider.id(), &key);
        let vault = key.map(store).transpose()?;
        Settings::change(
            &self.setup.home,
            &[("model", Some(&model.to_string())), ("model_url", url.as_deref())],
        )?;
        Ok(vault)
    }

    /// Takes the model out of the settings, and erases every key that was stored for one.
    pub fn forget_model(&self) -> Result<(), Problem> {
        let secrets = Secrets::of(&self.setup.home);
        Provider::ALL.into_iter().try_for_each(|provider| secrets.remove(provider.id()))?;
        Settings::change(&self.setup.home, &[("model", None), ("model_url", None)])
    }
}

impl Setup {
    pub(crate) fn model(&self) -> Result<Option<Arc<Client>>, Problem> {
        self.model_choice()?.map(|choice| self.client(choice)).transpose()
    }

    /// The environment wins over the settings. With neither, a provider's key in the environment
    /// chooses that provider.
    pub(crate) fn model_choice(&self) -> Result<Option<ModelChoice>, Problem> {
        let configured = self.settings.model.as_deref().map(str::parse::<ModelName>);
        let chosen = self.environment.get("JIPSA_MODEL").map(str::parse).or(configured.clone());
        let by_key =
            || Provider::ALL.into_iter().find(|&provider| self.provider_key(provider).is_some());
        let Some(model) = chosen.or_else(|| Some(ModelName::new(by_key()?, None))).transpose()?
        else {
            return Ok(None);
        };
        // A configured address is the configured provider's: another's key must not go there.
        let is_configured =
            configured.is_none_or(|own| own.is_ok_and(|own| own.provider == model.provider));
        let url = self.settings.model_url.as_deref().filter(|_| is_configured);
        let url = self.environment.get("JIPSA_MODEL_URL").or(url).map(String::from);
        Ok(Some(ModelChoice { model, url, key: None }))
    }

    pub(crate) fn client(
        &self,
        ModelChoice { model, url, key }: ModelChoice,
    ) -> Result<Arc<Client>, Problem> {
        let provider = model.provider;
        let key = key.or(self.environment.get("JIPSA_MODEL_KEY").map(String::from));
        let key = if key.is_some() { key } else { self.key(provider)? };
        let seconds = match self.environment.get("JIPSA_MODEL_TIMEOUT") {
            Some(text) => {
                text.parse().map_err(|_| problem!("model_timeout_invalid", value = text))?
            }
            None => self.settings.model_timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS),
        };
        let target = Target { model, url, key, timeout: Duration::from_secs(seconds.max(1)) };
        let mut last = self.last_client.lock().unwrap_or_else(PoisonError::into_inner);
        let client = match last.take() {
            Some((known, client)) if known == target => client,
            _ => Arc::new(Client::new(target.clone())?),
        };
        *last = Some((target, client.clone()));
        Ok(client)
    }

    /// The environment's, or else the one that setup stored.
    pub(crate) fn key(&self, provider: Provider) -> Result<Option<String>, Problem> {
        match self.provider_key(provider) {
            Some(key) => Ok(Some(key.to_owned())),
            // The keychain may prompt, so it is left alone unless setup can have put a key there.
            None if self.settings.model.is_some() => Secrets::of(&self.home).get(provider.id()),
            None => Ok(None),
        }
    }

    /// A variable, or else its twin in the settings.
    pub(crate) fn text(&self, variable: &str, configured: &Option<String>) -> Option<String> {
        self.environment.get(variable).map(String::from).or_else(|| configured.clone())
    }

    fn provider_key(&self, provider: Provider) -> Option<&str> {
        provider.key_variables().iter().find_map(|name| self.environment.get(name))
    }
}

/// The smallest request that shows a model to be there.
pub(crate) async fn try_out(model: &Client) -> Result<(), Problem> {
    let (instructions, input) = ("Reply with one word.".into(), "Ready?".into());
    model.complete(&Request { instructions, input, format: None }).await.map(drop)
}
