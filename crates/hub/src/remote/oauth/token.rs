//! Asking the token endpoint. rmcp's own way can't renew client credentials, do without
//! `resource`, or refresh in a new process without discovering everything again.

use std::time::{Duration, SystemTime};

use http::StatusCode;
use http::header::{ACCEPT, CONTENT_TYPE};
use rmcp::transport::auth::AuthorizationMetadata;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::form_urlencoded::{self, byte_serialize};

use super::Web;
use crate::fault::Fault;

/// A token is renewed this long before it expires, or half-way through a shorter life.
const MARGIN: Duration = Duration::from_secs(30);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Tokens {
    pub(super) access: String,
    refresh: Option<String>,
    due: Option<SystemTime>,
    pub(super) scope: String,
    /// Stored with them, so that they never go to another issuer that the server names later.
    pub(super) client: Client,
}

/// Jipsa, as one issuer knows it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Client {
    pub(super) token_url: String,
    pub(super) id: String,
    pub(super) secret: Option<String>,
    pub(super) secret_in_body: bool,
    pub(super) resource: Option<String>,
}

pub(super) enum Refusal {
    /// The client or its grant is no good.
    Final(String),
    /// The request may succeed when it is put another way.
    Form(String),
    Fault(Fault),
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Final(cause) | Refusal::Form(cause) => Self::SignIn(cause),
            Refusal::Fault(fault) => fault,
        }
    }
}

impl Tokens {
    /// From the token endpoint's answer to a request for `scope`.
    pub(super) fn new(answer: &Value, client: Client, scope: &str) -> Option<Self> {
        let text = |key: &str| answer[key].as_str().map(String::from);
        let life = answer["expires_in"].as_u64().or_else(|| text("expires_in")?.parse().ok());
        let life = life.map(Duration::from_secs);
        Some(Self {
            access: text("access_token")?,
            refresh: text("refresh_token"),
            due: life.and_then(|life| SystemTime::now().checked_add(life - MARGIN.min(life / 2))),
            scope: text("scope").unwrap_or_else(|| scope.to_owned()),
            client,
        })
    }

    pub(super) fn secrets(&self) -> impl Iterator<Item = &String> {
        [&self.access].into_iter().chain(&self.refresh)
    }

    pub(super) fn is_due(&self) -> bool {
        self.due.is_some_and(|due| due <= SystemTime::now())
    }

    /// `None` if no refresh token came with them.
    pub(super) async fn refresh(&self, web: &Web) -> Result<Option<Self>, Refusal> {
        let Some(refresh) = &self.refresh else { return Ok(None) };
        let grant = [("grant_type", "refresh_token"), ("refresh_token", refresh)];
        let renewed = self.client.ask(web, &grant, &self.scope).await?;
        Ok(Some(Self { refresh: renewed.refresh.or(self.refresh.clone()), ..renewed }))
    }
}

impl Client {
    /// Issuers differ on where the secret goes and on whether `resource` is welcome, and seldom
    /// say. The way that works is kept with the tokens.
    pub(super) async fn sign_in(self, web: &Web, scope: Option<&str>) -> Result<Tokens, Refusal> {
        let mut grant = vec![("grant_type", "client_credentials")];
        grant.extend(scope.map(|scope| ("scope", scope)));
        let scope = scope.unwrap_or_default();

        let mut client = self;
        let mut outcome = client.ask_either_way(web, &grant, scope).await;
        if matches!(outcome, Err(Refusal::Form(_))) && client.resource.take().is_some() {
            outcome = client.ask_either_way(web, &grant, scope).await;
        }
        outcome
    }

    async fn ask_either_way(
        &self,
        web: &Web,
        grant: &[(&str, &str)],
        scope: &str,
    ) -> Result<Tokens, Refusal> {
        let other = Self { secret_in_body: !self.secret_in_body, ..self.clone() };
        match self.ask(web, grant, scope).await {
            Err(Refusal::Final(_)) => other.ask(web, grant, scope).await,
            Err(first @ Refusal::Form(_)) => other.ask(web, grant, scope).await.map_err(|_| first),
            outcome => outcome,
        }
    }

    async fn ask(&self, web: &Web, grant: &[(&str, &str)], scope: &str) -> Result<Tokens, Refusal> {
        let response = web.send(self.request(web, grant)).await.map_err(Refusal::Fault)?;
        let answer: Value = serde_json::from_slice(response.body()).unwrap_or_default();
        let status = response.status();
        if let Some(tokens) = Tokens::new(&answer, self.clone(), scope) {
            return Ok(tokens);
        }
        let words = ["error", "error_description"].iter().filter_map(|key| answer[key].as_str());
        let cause = words.fold(format!("HTTP {status}"), |cause, word| format!("{cause}: {word}"));
        Err(match (status, answer["error"].as_str()) {
            (StatusCode::UNAUTHORIZED, _) | (_, Some("invalid_client" | "invalid_grant")) => {
                Refusal::Final(cause)
            }
            (StatusCode::BAD_REQUEST | StatusCode::FORBIDDEN, _) => Refusal::Form(cause),
            _ => Refusal::Fault(Fault::SignIn(cause)),
        })
    }

    fn request(&self, web: &Web, grant: &[(&str, &str)]) -> reqwest::RequestBuilder {
        let mut request = web.client.post(&self.token_url);
        let mut form = form_urlencoded::Serializer::new(String::new());
        form.extend_pairs(grant).extend_pairs(self.resource.iter().map(|it| ("resource", it)));
        match &self.secret {
            Some(secret) if !self.secret_in_body => {
                let encoded = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
                request = request.basic_auth(encoded(&self.id), Some(encoded(secret)));
            }
            secret => {
                form.append_pair("client_id", &self.id);
                form.extend_pairs(secret.iter().map(|secret| ("client_secret", secret)));
            }
        }
        request
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded")
            .header(ACCEPT, "application/json")
            .body(form.finish())
    }
}

pub(super) fn wants_secret_in_body(issuer: &AuthorizationMetadata) -> bool {
    let methods = issuer.additional_fields.get("token_endpoint_auth_methods_supported");
    let has =
        |method| methods.and_then(Value::as_array).is_some_and(|m| m.contains(&json!(method)));
    has("client_secret_post") && !has("client_secret_basic")
}
