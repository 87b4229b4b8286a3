//! One server's settings, as they are written.

use std::collections::{BTreeMap, BTreeSet};

use jipsa_fetch::guard::looks_private;
use jipsa_messages::{Cure, Problem, problem};
use jipsa_secrets::HIDDEN;
use jipsa_store::Permissions;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use url::Url;

use super::secrecy::{self, Purpose};
use super::variables;
use crate::Variables;

/// An entry of `mcp.json`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entry {
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub transport: Option<Transport>,
    #[serde(skip_serializing_if = "is_default")]
    pub command: Option<String>,
    #[serde(deserialize_with = "texts", skip_serializing_if = "is_default")]
    pub args: Vec<String>,
    #[serde(deserialize_with = "named_texts", skip_serializing_if = "is_default")]
    pub env: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "is_default")]
    pub cwd: Option<String>,
    #[serde(alias = "serverUrl", alias = "httpUrl", skip_serializing_if = "is_default")]
    pub url: Option<String>,
    #[serde(deserialize_with = "named_texts", skip_serializing_if = "is_default")]
    pub headers: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "is_default")]
    pub oauth: OAuth,
    #[serde(skip_serializing_if = "is_default")]
    pub allow_private: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub disabled: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub trusted: bool,
    /// Seconds.
    #[serde(skip_serializing_if = "is_default")]
    pub timeout: Option<serde_json::Number>,
    #[serde(skip_serializing_if = "is_default")]
    pub permissions: Permissions,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Transport {
    #[serde(alias = "local")]
    Stdio,
    #[serde(alias = "streamable-http", alias = "streamable_http", alias = "streamableHttp")]
    #[serde(alias = "streamablehttp", alias = "remote")]
    Http,
    Sse,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct OAuth {
    #[serde(skip_serializing_if = "is_default")]
    pub client_id: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub client_secret: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub token_url: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub scope: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub grant: Option<GrantType>,
    #[serde(skip_serializing_if = "is_default")]
    pub redirect_uri: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub client_metadata_url: Option<String>,
}

/// How tokens are got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GrantType {
    ClientCredentials,
    /// The user signs in with a browser.
    AuthorizationCode,
}

/// Where in an entry a text stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place<'a> {
    Command,
    Argument,
    Env(&'a str),
    Cwd,
    Url,
    Header(&'a str),
    ClientSecret,
    OAuth,
}

/// A variable of the user's whose value a server would get.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Disclosure {
    pub variable: String,
    /// A host, or a local server's command.
    pub to: String,
    /// Whether it is unset, with no default.
    pub missing: bool,
}

impl Entry {
    /// An error names the key and never its value, which may be a secret.
    pub fn parse(server: &str, written: &Value) -> Result<Self, Problem> {
        let entry = Self::deserialize(written).map_err(|_| {
            let is_wrong = |(key, value): &(&String, &Value)| {
                Self::deserialize(json!({key.as_str(): value})).is_err()
            };
            match written.as_object().and_then(|keys| keys.iter().find(is_wrong)) {
                Some((key, _)) if key == "type" => {
                    problem!(Invalid: "server_type_unknown", server = server)
                }
                Some((key, _)) => {
                    problem!(Invalid: "server_entry_invalid", server = server, key = key)
                }
                None => problem!(Invalid: "server_target_unclear", server = server),
            }
        })?;
        let is_given = |text: &Option<String>| text.as_ref().is_some_and(|t| !t.trim().is_empty());
        match (is_given(&entry.command), is_given(&entry.url)) {
            (true, false) => Ok(Self { url: None, ..entry }),
            (false, true) => Ok(Self { command: None, ..entry }),
            _ => Err(problem!(Invalid: "server_target_unclear", server = server)),
        }
    }

    /// Its address or its command line, in full.
    pub fn target(&self) -> String {
        let quoted = |word: &String| {
            let is_plain = |c: char| c.is_alphanumeric() || "@%+=:,./-_~\\${}".contains(c);
            match !word.is_empty() && word.chars().all(is_plain) {
                true => word.clone(),
                false => json!(word).to_string(),
            }
        };
        let words = self.command.iter().chain(&self.args).map(quoted);
        self.url.clone().unwrap_or_else(|| words.collect::<Vec<_>>().join(" "))
    }

    /// A copy that is fit to show: whatever looks like a secret is blotted out.
    pub fn masked(&self) -> Self {
        let mut masked = self.clone();
        secrecy::conceal(&mut masked, Purpose::Showing, |_, _| HIDDEN.to_owned());
        masked
    }

    /// What works, but hardly as it was meant.
    pub fn warnings(&self, server: &str) -> Vec<Problem> {
        let is_overruled = self.oauth != OAuth::default() && self.has_authorization_header();
        is_overruled
            .then(|| problem!("server_two_credentials", server = server))
            .into_iter()
            .collect()
    }

    pub(crate) fn has_authorization_header(&self) -> bool {
        self.headers.keys().any(|name| name.trim().eq_ignore_ascii_case("authorization"))
    }

    /// Whether an address of its own shows, with no look-up, that it would be refused.
    pub fn needs_allow_private(&self, variables: &Variables) -> bool {
        let mut urls = self.url.iter().chain(&self.oauth.token_url);
        !self.allow_private && urls.any(|url| address(url, variables).is_some_and(looks_private))
    }

    /// Which variables would go where.
    pub fn disclosures(&self, variables: &Variables) -> BTreeSet<Disclosure> {
        let host = |url: &String| {
            let host = address(url, variables).and_then(|url| Some(url.host_str()?.to_owned()));
            host.unwrap_or_else(|| url.clone())
        };
        let server = self.url.as_ref().map(host).or(self.command.clone()).unwrap_or_default();
        let issuer = self.oauth.token_url.as_ref().map_or(server.clone(), host);
        let mut disclosures = BTreeSet::new();
        for (place, text) in self.clone().texts_mut() {
            let is_oauth = matches!(place, Place::ClientSecret | Place::OAuth);
            disclosures.extend(variables::mentions(text, variables).into_iter().map(|mention| {
                Disclosure {
                    variable: mention.name.to_owned(),
                    to: if is_oauth { issuer.clone() } else { server.clone() },
                    missing: mention.value(variables).is_err(),
                }
            }));
        }
        disclosures
    }

    /// With the variables filled in.
    pub(crate) fn expanded(&self, server: &str, variables: &Variables) -> Result<Self, Problem> {
        let mut expanded = self.clone();
        // `${NAME:-}` passes a variable on only if it is set.
        let is_absent = |text: &str| {
            text.ends_with(":-}")
                && variables::expand(text, variables).is_ok_and(|it| it.is_empty())
        };
        expanded.env.retain(|_, text| !is_absent(text));
        expanded.headers.retain(|_, text| !is_absent(text));
        for (_, text) in expanded.texts_mut() {
            if let Some(inside) = variables::foreign(text) {
                let placeholder = format!("${{{inside}}}");
                return Err(
                    problem!(Invalid: "variable_foreign", server = server, text = placeholder),
                );
            }
            *text = variables::expand(text, variables).map_err(|name| {
                problem!(Invalid: "variable_unset", server = server, variable = name)
                    .with_cure(Cure::SetVariable { name: name.into() })
            })?;
        }
        Ok(expanded)
    }

    /// Only how to reach the server, without what the user has settled about it.
    pub fn way(&self) -> Self {
        let Self { disabled, trusted, timeout, permissions, .. } = Self::default();
        Self { disabled, trusted, timeout, permissions, ..self.clone() }
    }

    /// Every text in which variables expand.
    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = (Place<'_>, &mut String)> {
        let oauth = &mut self.oauth;
        let single = [
            (Place::Command, &mut self.command),
            (Place::Cwd, &mut self.cwd),
            (Place::Url, &mut self.url),
            (Place::ClientSecret, &mut oauth.client_secret),
            (Place::OAuth, &mut oauth.client_id),
            (Place::OAuth, &mut oauth.token_url),
            (Place::OAuth, &mut oauth.scope),
            (Place::OAuth, &mut oauth.redirect_uri),
            (Place::OAuth, &mut oauth.client_metadata_url),
        ];
        single
            .into_iter()
            .filter_map(|(place, text)| Some((place, text.as_mut()?)))
            .chain(self.args.iter_mut().map(|text| (Place::Argument, text)))
            .chain(self.env.iter_mut().map(|(name, text)| (Place::Env(name), text)))
            .chain(self.headers.iter_mut().map(|(name, text)| (Place::Header(name), text)))
    }
}

impl OAuth {
    pub(crate) fn grant(&self) -> GrantType {
        self.grant.unwrap_or(match (&self.client_id, &self.client_secret) {
            (Some(_), Some(_)) => GrantType::ClientCredentials,
            _ => GrantType::AuthorizationCode,
        })
    }
}

/// The address as far as it is known: an unset variable in its query still leaves the host.
pub(super) fn address(url: &str, variables: &Variables) -> Option<Url> {
    variables::expand_known(url, variables).parse().ok()
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// People write `"PORT": 8080`, and mean its digits.
#[derive(Deserialize)]
#[serde(untagged)]
enum Scalar {
    Text(String),
    Number(serde_json::Number),
    Flag(bool),
}

impl From<Scalar> for String {
    fn from(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Text(text) => text,
            Scalar::Number(number) => number.to_string(),
            Scalar::Flag(flag) => flag.to_string(),
        }
    }
}

fn texts<'de, D: Deserializer<'de>>(list: D) -> Result<Vec<String>, D::Error> {
    let list: Option<Vec<Scalar>> = Option::deserialize(list)?;
    Ok(list.into_iter().flatten().map(String::from).collect())
}

fn named_texts<'de, D: Deserializer<'de>>(map: D) -> Result<BTreeMap<String, String>, D::Error> {
    let map: Option<BTreeMap<String, Option<Scalar>>> = Option::deserialize(map)?;
    Ok(map.into_iter().flatten().filter_map(|(name, text)| Some((name, text?.into()))).collect())
}
