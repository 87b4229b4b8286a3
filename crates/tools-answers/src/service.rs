//! A public service that needs no key, and answers in JSON.

use std::time::Duration;

use jipsa_fetch::{Failure, Method, Site};
use jipsa_messages::{Problem, clip, problem};
use jipsa_toolbox::Call;
use serde::de::DeserializeOwned;
use url::form_urlencoded;

const PATIENCE: Duration = Duration::from_secs(8);

pub(crate) struct Service {
    name: &'static str,
    site: Site,
}

impl Service {
    pub(crate) fn new(name: &'static str, origin: &str) -> Self {
        Self { name, site: Site::new(origin) }
    }

    pub(crate) fn get<T: DeserializeOwned>(
        &self,
        path: &str,
        query: &[(&str, &str)],
        call: &Call,
    ) -> Result<T, Problem> {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish();
        let reply = call.wait(async {
            let request = self.site.request(Method::GET, &format!("{path}?{query}"))?;
            jipsa_fetch::send(request, PATIENCE).await
        })?;
        let reply = reply.map_err(|failure| match failure {
            Failure::Address(url) => {
                problem!(Invalid: "answers_address", service = self.name, url = clip(&url, 200))
            }
            Failure::Unsent(cause) | Failure::Unanswered(cause) => {
                problem!("answers_unreachable", service = self.name, cause = cause)
            }
        })?;
        if reply.status != 200 {
            let (service, status) = (self.name, reply.status);
            return Err(problem!(Rejected: "answers_refused", service = service, status = status));
        }
        serde_json::from_slice(&reply.body).map_err(|_| self.garbled())
    }

    pub(crate) fn garbled(&self) -> Problem {
        problem!(Rejected: "answers_garbled", service = self.name)
    }
}
