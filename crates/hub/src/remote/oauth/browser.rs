//! Signing in with a browser. rmcp does the discovery, the registration and PKCE.

use jipsa_messages::{Lang, message};
use rmcp::transport::auth::{
    AuthError, AuthorizationManager, AuthorizationMetadata, OAuthClientConfig,
    WWWAuthenticateParams,
};
use serde_json::json;
use url::Url;

use super::Credentials;
use super::callback::{Callback, query};
use super::token::{self, Client, Tokens};
use crate::fault::Fault;

impl Credentials {
    /// Has `show` take the user to the issuer's page, and waits until they come back.
    pub(crate) async fn sign_in(&self, lang: Lang, show: impl FnOnce(&str)) -> Result<(), Fault> {
        let explain = |error| self.web.explain(error);
        let challenge = self.vault.challenge();
        let (mut manager, found) = self.web.discover(&self.server, challenge.as_deref()).await?;
        let issuer = found.metadata;
        // rmcp would go on, but an issuer that doesn't mention PKCE may be ignoring it.
        if found.source.is_discovered() && issuer.code_challenge_methods_supported.is_none() {
            return Err(explain(AuthError::PkceUnsupported));
        }
        let scopes = self.scopes(&manager, &issuer, challenge.as_deref()).await?;
        let scopes: Vec<&str> = scopes.iter().map(String::as_str).collect();

        let mut callback = Callback::listen(self.settings.redirect_uri.as_deref())?;
        let identity = self.identity(&mut manager, &issuer, &callback.uri, &scopes).await?;
        manager.configure_client(identity.clone()).map_err(explain)?;
        let page = manager.get_authorization_url(&scopes).await.map_err(explain)?;
        let mut page = Url::parse(&page).map_err(|cause| explain(cause.into()))?;
        if scopes.contains(&"offline_access") {
            // Without it, OpenID Connect gives no refresh token.
            page.query_pairs_mut().append_pair("prompt", "consent");
        }
        self.web.guard.check_resolved(&page).await?;
        let client = Client {
            token_url: issuer.token_endpoint.clone(),
            id: identity.client_id,
            secret: identity.client_secret,
            secret_in_body: token::wants_secret_in_body(&issuer),
            resource: query(&page, "resource"),
        };

        show(page.as_str());
        let visit = callback.wait(query(&page, "state")).await?;
        let outcome = self.redeem(&manager, &visit.url, client, &scopes.join(" ")).await;
        let words = match outcome {
            Ok(()) => message!("login_page_done"),
            Err(_) => message!("login_page_failed"),
        };
        visit.answer(&words.render(lang));
        outcome
    }

    /// What the settings or else the server ask for, and whatever was granted before.
    async fn scopes(
        &self,
        manager: &AuthorizationManager,
        issuer: &AuthorizationMetadata,
        challenge: Option<&str>,
    ) -> Result<Vec<String>, Fault> {
        let wanted = match &self.settings.scope {
            Some(scope) => scope.clone(),
            None => manager.select_initial_scopes(&[]).await.join(" "),
        };
        let challenge = challenge.map(|text| WWWAuthenticateParams::parse(text, &self.server));
        let lacking = challenge.filter(WWWAuthenticateParams::is_insufficient_scope);
        let earlier = self.vault.load().await?;
        let earlier = earlier.filter(|tokens| tokens.client.token_url == issuer.token_endpoint);
        let lists = [Some(wanted), lacking.and_then(|it| it.scope), earlier.map(|it| it.scope)];
        let mut scopes: Vec<String> =
            lists.iter().flatten().flat_map(|l| l.split_whitespace()).map(String::from).collect();
        scopes.sort();
        scopes.dedup();
        Ok(scopes)
    }

    /// The client that the settings name, or else a newly registered one.
    async fn identity(
        &self,
        manager: &mut AuthorizationManager,
        issuer: &AuthorizationMetadata,
        redirect: &str,
        scopes: &[&str],
    ) -> Result<OAuthClientConfig, Fault> {
        let reads_documents = issuer.additional_fields.get("client_id_metadata_document_supported");
        let document = self.settings.client_metadata_url.as_ref();
        let document = document.filter(|_| reads_documents == Some(&json!(true)));
        if let Some(id) = self.settings.client_id.as_ref().or(document) {
            let mut identity = OAuthClientConfig::new(id, redirect);
            identity.client_secret.clone_from(&self.settings.client_secret);
            return Ok(identity);
        } else if issuer.registration_endpoint.is_none() {
            return Err(Fault::NeedsClientId);
        }
        let registered = manager.register_client("Jipsa", redirect, scopes).await;
        registered.map_err(|error| self.web.explain(error))
    }

    async fn redeem(
        &self,
        manager: &AuthorizationManager,
        returned: &Url,
        client: Client,
        scope: &str,
    ) -> Result<(), Fault> {
        let given = |name| query(returned, name);
        let Some((code, state)) = given("code").zip(given("state")) else {
            let words: Vec<_> =
                ["error", "error_description"].into_iter().flat_map(given).collect();
            return Err(Fault::SignIn(words.join(": ")));
        };
        let issuer = given("iss");
        let answer = manager.exchange_code_for_token_with_issuer(&code, &state, issuer.as_deref());
        let answer = json!(answer.await.map_err(|error| self.web.explain(error))?);
        let tokens = Tokens::new(&answer, client, scope).ok_or(Fault::NeedsSignIn)?;

        let mut held = self.held.lock().await;
        let _turn = self.vault.lock().await?;
        self.vault.save(held.insert(tokens)).await?;
        self.vault.forget_challenge();
        Ok(())
    }
}
