//! What reading and searching the web need of the settings.

use jipsa_extract::Extractor;
use jipsa_fetch::proxy::{self, Proxy};
use jipsa_messages::{Problem, problem};
use jipsa_models::{Reply, Request, Source};
use jipsa_store::Settings;
use jipsa_toolbox::{Call, Link, given};
use jipsa_tools_answers::{Pages, Searcher, WebAnswer};

use crate::Worker;
use crate::media::Lent;
use crate::model::Setup;

/// A mistyped proxy is an error, since requests would otherwise go around it.
pub(crate) fn choose_proxy(settings: &Settings) -> Result<(), Problem> {
    let parse = |address| Proxy::parse(address).ok_or(problem!(Invalid: "proxy_invalid"));
    given(&settings.proxy).map(parse).transpose().map(proxy::choose)
}

pub(crate) fn pages(Setup { environment, settings, .. }: &Setup) -> Pages {
    let worker = Worker::Extract.command(&environment.executable);
    let language = environment.text_language(settings.lang).to_owned();
    Pages::new(settings.allow_private_urls, move |limits| {
        Extractor::new(worker.program.clone(), worker.args.clone(), limits).with_language(&language)
    })
}

impl Searcher for Lent {
    fn search(&self, instructions: &str, query: &str, call: &Call) -> Result<WebAnswer, Problem> {
        let request =
            Request { instructions: instructions.into(), input: query.into(), format: None };
        let Reply { text, cut, sources, .. } = call.wait(self.client()?.search(&request))??;
        let sources = sources.into_iter().map(|Source { title, url }| Link { title, url });
        Ok(WebAnswer { text, sources: sources.collect(), cut })
    }
}
