//! OAuth's own requests, behind the same guard as the server's and with none of its headers.

use std::sync::Arc;
use std::time::Duration;

use jipsa_fetch::guard::{Guard, is_loopback};
use jipsa_fetch::{body_within, root_cause};
use parking_lot::Mutex;
use rmcp::transport::auth::{
    AuthError, AuthorizationManager, AuthorizationMetadataResolution, OAuthHttpClient,
    OAuthHttpClientFuture, OAuthHttpRequest,
};
use url::Url;

use crate::fault::Fault;

const PATIENCE: Duration = Duration::from_secs(30);
const LARGEST_BODY: usize = 1024 * 1024;

#[derive(Clone)]
pub(crate) struct Web {
    pub(super) client: reqwest::Client,
    pub(super) guard: Guard,
    /// Why rmcp's last request failed. It keeps only a text of that.
    last_fault: Arc<Mutex<Option<Fault>>>,
}

impl Web {
    pub(crate) fn new(client: reqwest::Client, guard: Guard) -> Self {
        Self { client, guard, last_fault: Arc::default() }
    }

    /// Finds the issuer of a server's tokens.
    pub(super) async fn discover(
        &self,
        server: &Url,
        challenge: Option<&str>,
    ) -> Result<(AuthorizationManager, AuthorizationMetadataResolution), Fault> {
        let discover = async {
            let mut manager = self.manager(server).await?;
            let found = manager.resolve_metadata_from_challenge(challenge).await?;
            manager.set_metadata(found.metadata.clone());
            Ok((manager, found))
        };
        discover.await.map_err(|error| self.explain(error))
    }

    pub(super) fn explain(&self, error: AuthError) -> Fault {
        self.last_fault.lock().take().unwrap_or_else(|| Fault::SignIn(root_cause(&error)))
    }

    pub(super) async fn send(
        &self,
        request: reqwest::RequestBuilder,
    ) -> Result<http::Response<Vec<u8>>, Fault> {
        let request = request.timeout(PATIENCE).build();
        let request = request.map_err(|cause| Fault::SignIn(root_cause(&cause)))?;
        self.guard.admit(request.url()).await?;
        let mut response = self.client.execute(request).await?;
        let mut whole = http::Response::new(Vec::new());
        *whole.status_mut() = response.status();
        *whole.headers_mut() = response.headers().clone();
        // Discovery knocks at the server's own address, which may answer with an endless stream.
        let kind = response.headers().get(http::header::CONTENT_TYPE);
        if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream")) {
            return Ok(whole);
        }
        let too_large = || Fault::SignIn(format!("a reply of over {LARGEST_BODY} bytes"));
        *whole.body_mut() =
            body_within(&mut response, LARGEST_BODY).await?.ok_or_else(too_large)?;
        Ok(whole)
    }

    async fn manager(&self, server: &Url) -> Result<AuthorizationManager, AuthError> {
        let address = super::without_query(server);
        // rmcp has a guard of its own, which only this constructor opens to the local network.
        if self.guard.is_open() && !is_loopback(server) {
            let mut manager = AuthorizationManager::new_allowing_private_addresses(address).await?;
            manager.with_client(self.client.clone())?;
            return Ok(manager);
        }
        AuthorizationManager::new_with_oauth_http_client(address, Arc::new(self.clone())).await
    }
}

impl OAuthHttpClient for Web {
    fn execute(&self, request: OAuthHttpRequest) -> OAuthHttpClientFuture<'_> {
        Box::pin(async move {
            let request = reqwest::Request::try_from(request.request)?;
            let request = reqwest::RequestBuilder::from_parts(self.client.clone(), request);
            let outcome = self.send(request).await;
            *self.last_fault.lock() = outcome.as_ref().err().cloned();
            Ok(outcome?)
        })
    }
}
