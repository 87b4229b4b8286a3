//! Getting, keeping and renewing a server's tokens.

mod browser;
mod callback;
mod token;
mod vault;
mod web;

use tokio::sync::Mutex;
use url::Url;

use self::token::{Client, Refusal, Tokens};
pub(crate) use self::vault::Vault;
pub(super) use self::web::Web;
use crate::fault::Fault;
use crate::{GrantType, OAuth, fingerprint};

pub(crate) struct Credentials {
    server: Url,
    settings: OAuth,
    web: Web,
    vault: Vault,
    held: Mutex<Option<Tokens>>,
}

impl Credentials {
    pub(super) fn new(server: Url, settings: OAuth, web: Web, vault: Vault) -> Self {
        let vault = vault.for_settings(fingerprint(&(server.as_str(), &settings)));
        Self { server, settings, web, vault, held: Mutex::default() }
    }

    pub(crate) fn needs_browser(&self) -> bool {
        self.settings.grant() == GrantType::AuthorizationCode
    }

    /// An access token other than `rejected`, if one is to be had without the user.
    pub(super) async fn token(&self, rejected: Option<&str>) -> Result<Option<String>, Fault> {
        let is_untried = |tokens: &Tokens| Some(tokens.access.as_str()) != rejected;
        let is_good = |tokens: &Tokens| is_untried(tokens) && !tokens.is_due();
        let mut held = self.held.lock().await;
        let is_possible = !self.needs_browser() || self.vault.is_in_use();
        if is_possible && !held.as_ref().is_some_and(is_good) {
            // A refresh token may work only once, and another process may have just used it.
            let _turn = self.vault.lock().await?;
            *held = match self.vault.load().await? {
                Some(stored) if is_good(&stored) => Some(stored),
                stale => self.renew(stale).await?,
            };
        }
        Ok(held.as_ref().filter(|tokens| is_untried(tokens)).map(|tokens| tokens.access.clone()))
    }

    /// What it means that the server refuses the best token that a browser's sign-in gave.
    pub(super) fn refused(&self, challenge: &str) -> Fault {
        self.vault.note_challenge(challenge).map_or_else(Fault::Own, |()| Fault::NeedsSignIn)
    }

    async fn renew(&self, stale: Option<Tokens>) -> Result<Option<Tokens>, Fault> {
        let renewed = match stale {
            None if self.needs_browser() => return Ok(None),
            Some(stale) if self.needs_browser() => match stale.refresh(&self.web).await {
                Ok(Some(renewed)) => renewed,
                Ok(None) => return Ok(Some(stale)),
                Err(Refusal::Final(_)) => return self.vault.clear().await.map(|()| None),
                Err(refusal) => return Err(refusal.into()),
            },
            stale => {
                let client = match stale {
                    Some(stale) => stale.client,
                    None => self.machine_client().await?,
                };
                client.sign_in(&self.web, self.settings.scope.as_deref()).await?
            }
        };
        self.vault.save(&renewed).await?;
        Ok(Some(renewed))
    }

    async fn machine_client(&self) -> Result<Client, Fault> {
        let (token_url, methods) = match &self.settings.token_url {
            Some(url) => (url.clone(), None),
            None => {
                let metadata = self.web.discover(&self.server, None).await?.1.metadata;
                (metadata.token_endpoint.clone(), Some(metadata))
            }
        };
        Ok(Client {
            token_url,
            id: self.settings.client_id.clone().unwrap_or_default(),
            secret: self.settings.client_secret.clone(),
            secret_in_body: methods.as_ref().is_some_and(token::wants_secret_in_body),
            resource: Some(without_query(&self.server)),
        })
    }
}

/// The server's name to its issuer, which has no business with a key in the query.
fn without_query(server: &Url) -> String {
    format!("{}{}", server.origin().ascii_serialization(), server.path())
}
