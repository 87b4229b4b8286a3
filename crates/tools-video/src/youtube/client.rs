//! Requests, made as one of YouTube's own apps would make them.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::time::Duration;

use jipsa_fetch::{Method, RequestBuilder, Site};
use jipsa_messages::{Problem, problem};
use jipsa_toolbox::Call;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use url::{Position, Url};

use super::refusal;
use crate::address::YOUTUBE;

/// The identity that searches and lists.
pub(super) const WEB: &str = "WEB";
const PATIENCE: Duration = Duration::from_secs(20);

type Identities = BTreeMap<String, Map<String, Value>>;

pub(super) struct Client {
    site: Site,
    /// The user's changes to `clients.json`.
    changes: Identities,
    /// Requests that repeat the id of the first reply look less like a bot's.
    visitor: OnceLock<String>,
}

/// An app, as a request's `context.client` describes it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Identity {
    #[serde(skip_serializing)]
    number: u32,
    client_version: String,
    user_agent: String,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl Client {
    pub(super) fn new(origin: Option<&str>, changes: Identities) -> Self {
        Self { site: Site::new(origin.unwrap_or(YOUTUBE)), changes, visitor: OnceLock::new() }
    }

    pub(super) fn post(
        &self,
        endpoint: &str,
        identity: &str,
        mut body: Value,
        call: &Call,
    ) -> Result<Value, Problem> {
        let identity = self.identity(identity)?;
        body["context"] = json!({"client": identity});
        let path = format!("/youtubei/v1/{endpoint}?prettyPrint=false");
        let mut request = self
            .request(Method::POST, &path, &identity)?
            .header("origin", YOUTUBE)
            .header("x-youtube-client-name", identity.number)
            .header("x-youtube-client-version", &identity.client_version);
        if let Some(visitor) = self.visitor.get() {
            request = request.header("x-goog-visitor-id", visitor);
        }
        let reply = send(request.json(&body), endpoint, call)?;
        let reply: Value =
            serde_json::from_str(&reply).map_err(|_| refusal::unknown_layout(endpoint))?;
        let visitor = reply["responseContext"]["visitorData"].as_str();
        if let Some(visitor) = visitor.filter(|it| it.bytes().all(|byte| byte.is_ascii_graphic())) {
            self.visitor.get_or_init(|| visitor.to_owned());
        }
        Ok(reply)
    }

    /// Downloads a track, from YouTube whatever host its link names.
    pub(super) fn captions(
        &self,
        link: &str,
        identity: &str,
        call: &Call,
    ) -> Result<String, Problem> {
        let link = Url::parse(YOUTUBE).and_then(|base| base.join(link));
        let link = link.map_err(|_| refusal::unknown_layout("player"))?;
        // The rest is signed, so it is passed on as it is spelled.
        let is_kept = |pair: &&str| !["fmt=", "xosf="].iter().any(|name| pair.starts_with(name));
        let pairs = link.query().into_iter().flat_map(|query| query.split('&')).filter(is_kept);
        let query = pairs.chain(["fmt=json3"]).collect::<Vec<_>>().join("&");
        let path = format!("{}?{query}", &link[Position::BeforePath..Position::AfterPath]);
        send(self.request(Method::GET, &path, &self.identity(identity)?)?, "captions", call)
    }

    fn request(
        &self,
        method: Method,
        path: &str,
        who: &Identity,
    ) -> Result<RequestBuilder, Problem> {
        let request = self.site.request(method, path).map_err(refusal::of_failure)?;
        // Without the cookie, Europe gets the consent page.
        Ok(request.header("user-agent", &who.user_agent).header("cookie", "SOCS=CAI"))
    }

    fn identity(&self, name: &str) -> Result<Identity, Problem> {
        let usual: Identities =
            serde_json::from_str(include_str!("clients.json")).unwrap_or_default();
        // In English, because counts, ages and the reasons of refusals are read from prose.
        let mut fields = json!({"clientName": name, "hl": "en"});
        for (field, value) in
            [&usual, &self.changes].into_iter().flat_map(|it| it.get(name)).flatten()
        {
            fields[field] = value.clone();
        }
        Identity::deserialize(fields)
            .map_err(|_| problem!(Invalid: "youtube_client_invalid", name = name))
    }
}

fn send(request: RequestBuilder, endpoint: &str, call: &Call) -> Result<String, Problem> {
    let reply = call.wait(jipsa_fetch::send(request, PATIENCE))?.map_err(refusal::of_failure)?;
    refusal::body_of(&reply, endpoint)
}
