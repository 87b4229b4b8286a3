//! Where a model's server is.

use jipsa_messages::{Cure, Problem, problem};
use url::Url;

use crate::{Provider, Target};

impl Provider {
    /// The address that its routes start from, with a final slash: `given`, or else its own. A bare
    /// origin gets the provider's usual path.
    pub fn base_url(self, given: Option<&str>) -> Result<Url, Problem> {
        let text = given
            .or(self.default_url())
            .ok_or(problem!(Invalid: "model_url_missing").with_cure(Cure::SetUpModel))?;
        let mut url = Url::parse(text.trim())
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| problem!(Invalid: "model_url_invalid", url = text))?;
        let usual = self.default_url().and_then(|default| Url::parse(default).ok());
        let path = match url.path().trim_end_matches('/').trim_end_matches("/chat/completions") {
            "" => usual.as_ref().map_or("", Url::path),
            path => path,
        };
        url.set_path(&format!("{path}/"));
        Ok(url)
    }

    /// What may have been meant by an address at which no model answers. Local servers show their
    /// address without `/v1`, or with the path of an API of their own.
    pub fn likely_urls(self, given: &str) -> Vec<Url> {
        let Ok(base) = self.base_url(Some(given)) else { return Vec::new() };
        if base.path().ends_with("/v1/") && !base.path().ends_with("/api/v1/") {
            return Vec::new();
        }
        let at = |path: &str| {
            let mut url = base.clone();
            url.set_path(path);
            url
        };
        let mut urls = vec![at(&format!("{}v1", base.path())), at("/v1")];
        urls.dedup();
        urls
    }
}

impl Target {
    pub(crate) fn host(&self) -> String {
        let url = self.model.provider.base_url(self.url.as_deref());
        url.map(|url| url.origin().ascii_serialization()).unwrap_or_default()
    }
}
