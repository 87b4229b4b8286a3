//! Which model is used, and setting one up.

mod keys;
pub(crate) mod shown_url;

use std::sync::Arc;
use std::time::Duration;

use jipsa_messages::{Cure, Kind, Message, Problem, message, problem};
use jipsa_models::{Client, Model, ModelName, Provider, Request, Target};
use jipsa_store::{Home, Settings, Vault};
use parking_lot::Mutex;

use self::keys::Endpoint;
use crate::{App, Environment};

const DEFAULT_TIMEOUT_SECONDS: u64 = 60;

/// A model that the user would like to use from now on.
pub struct ModelChoice {
    pub model: ModelName,
    pub url: Option<String>,
    /// Without one, the key that is known for that host is kept.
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

    /// The variable in which the environment has a key for this provider.
    pub fn key_variable(&self, provider: Provider) -> Option<&'static str> {
        self.setup.key_variable(provider)
    }

    /// What to offer a user who has no model: a provider, and the variable that has its key.
    pub fn model_offer(&self) -> Option<(Provider, &'static str)> {
        self.setup.offer()
    }

    /// What a user should know before this provider draws for them.
    pub fn drawing_notice(&self, provider: Provider) -> Option<Message> {
        let is_kept = provider == Provider::Gemini && self.setup.settings.keeps_drawings();
        is_kept.then(|| message!("image_kept"))
    }

    /// Tries a model with one small request, and only if it answers makes it the configured one.
    /// Returns where its key was put, if one was given.
    pub async fn set_up_model(&self, choice: ModelChoice) -> Result<Option<Vault>, Problem> {
        let (setup, ModelChoice { model, url, key: given }) = (&self.setup, choice);
        // Settings that don't parse are no obstacle, since this is what mends them.
        let old = setup.model_choice().ok().flatten();
        if let Some(Ok(endpoint)) = old.as_ref().map(|old| setup.endpoint(old)) {
            setup.settle_key(&endpoint)?;
        }
        let old_url = old.and_then(|old| old.url);
        let url = url.map(|url| shown_url::unmask(&url, old_url.as_deref()));
        let endpoint = setup.chat_endpoint(model.provider, url.as_deref())?;
        let key = if given.is_some() { given.clone() } else { setup.find_key(&endpoint)? };

        let url = find_address(setup.target(model.clone(), url, key.clone())?).await?;
        let vault = given.map(|key| setup.store_key(&key, &endpoint)).transpose()?;
        if let Some(key) = key.filter(|_| vault.is_none()) {
            setup.tie(&key, &endpoint)?;
        }
        let model = model.to_string();
        let changes = [("model", Some(&*model)), ("model_url", url.as_deref())];
        Settings::change(&setup.home, &changes).map(|()| vault)
    }

    /// Takes the model out of the settings, and erases every key that was stored for one.
    pub fn forget_model(&self) -> Result<(), Problem> {
        self.setup.erase_keys()?;
        Settings::change(&self.setup.home, &[("model", None), ("model_url", None)])
    }
}

impl Setup {
    /// With no model, this fails rather than give `None` if there is a key to offer.
    pub(crate) fn model(&self) -> Result<Option<Arc<Client>>, Problem> {
        match (self.model_choice()?, self.offer()) {
            (Some(choice), _) => self.client(choice).map(Some),
            (None, Some((provider, variable))) => Err(problem!(
                NeedsModel: "needs_model",
                found = "key",
                provider = provider.id(),
                variable = variable
            )
            .with_cure(Cure::UseProvider { provider: provider.id().into() })),
            (None, None) => Ok(None),
        }
    }

    /// The environment wins over the settings. A provider's key alone chooses nothing, as it may
    /// be there for another program.
    pub(crate) fn model_choice(&self) -> Result<Option<ModelChoice>, Problem> {
        let configured = self.settings.model.as_deref().map(str::parse::<ModelName>);
        let chosen = self.environment.get("JIPSA_MODEL").map(str::parse).or(configured.clone());
        let Some(model) = chosen.transpose()? else { return Ok(None) };
        // A configured address is the configured provider's: another's key must not go there.
        let is_configured =
            configured.is_none_or(|own| own.is_ok_and(|own| own.provider == model.provider));
        let url = self.settings.model_url.as_deref().filter(|_| is_configured);
        let url = self.environment.get("JIPSA_MODEL_URL").or(url).map(String::from);
        Ok(Some(ModelChoice { model, url, key: None }))
    }

    pub(crate) fn client(&self, choice: ModelChoice) -> Result<Arc<Client>, Problem> {
        let key = self.key(&self.endpoint(&choice)?)?;
        let target = self.target(choice.model, choice.url, key)?;
        let mut last = self.last_client.lock();
        let client = match last.take() {
            Some((known, client)) if known == target => client,
            _ => Arc::new(Client::new(target.clone())?),
        };
        *last = Some((target, client.clone()));
        Ok(client)
    }

    /// A variable, or else its twin in the settings.
    pub(crate) fn text(&self, variable: &str, configured: &Option<String>) -> Option<String> {
        self.environment.get(variable).map(String::from).or_else(|| configured.clone())
    }

    fn offer(&self) -> Option<(Provider, &'static str)> {
        let found = |provider| Some((provider, self.key_variable(provider)?));
        let has_model = self.text("JIPSA_MODEL", &self.settings.model).is_some();
        Provider::ALL.into_iter().find_map(found).filter(|_| !has_model)
    }

    fn endpoint(&self, choice: &ModelChoice) -> Result<Endpoint, Problem> {
        self.chat_endpoint(choice.model.provider, choice.url.as_deref())
    }

    fn target(
        &self,
        model: ModelName,
        url: Option<String>,
        key: Option<String>,
    ) -> Result<Target, Problem> {
        let seconds = match self.environment.get("JIPSA_MODEL_TIMEOUT") {
            Some(text) => text
                .parse()
                .map_err(|_| problem!(Invalid: "model_timeout_invalid", value = text))?,
            None => self.settings.model_timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS),
        };
        Ok(Target { model, url, key, timeout: Duration::from_secs(seconds.max(1)) })
    }
}

/// The address at which the model answers: the target's, or one on its host that was likely meant.
async fn find_address(target: Target) -> Result<Option<String>, Problem> {
    let is_astray = |problem: &Problem| problem.kind() == Kind::Rejected;
    let mut failure = match try_out(&Client::new(target.clone())?).await {
        Err(problem) if is_astray(&problem) => problem,
        outcome => return outcome.map(|()| target.url),
    };
    for url in target.url.iter().flat_map(|url| target.model.provider.likely_urls(url)) {
        let url = Some(url.to_string());
        match try_out(&Client::new(Target { url: url.clone(), ..target.clone() })?).await {
            // This is the route, and only the model's name is wrong.
            Err(problem) if problem.cure() == Some(&Cure::ChooseModel) => failure = problem,
            Err(problem) if is_astray(&problem) => {}
            outcome => return outcome.map(|()| url),
        }
    }
    Err(failure)
}

/// The smallest request that shows a model to be there.
pub(crate) async fn try_out(client: &Client) -> Result<(), Problem> {
    let (instructions, input) = ("Reply with one word.".into(), "Ready?".into());
    let reply = client.complete(&Request { instructions, input, format: None }).await?;
    // A model that thinks may use up a short limit before it says anything.
    if reply.text.is_empty() && !reply.cut {
        return Err(
            problem!("model_reply_empty", model = client.model()).with_cure(Cure::SetUpModel)
        );
    }
    Ok(())
}
