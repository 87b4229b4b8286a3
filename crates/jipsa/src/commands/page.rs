//! `jipsa` with no arguments.

use std::thread;

use jipsa_app::Environment;
use jipsa_app::service::{Address, DEFAULT_PORT};
use jipsa_messages::{Kind, Problem, message};
use jipsa_service::Service;
use jipsa_store::Settings;
use serde_json::json;

use super::serve::serve;
use crate::output::{Exit, Output, note};

/// Opens the page of the home's service, and becomes that service if there is none.
pub(crate) async fn open(environment: Environment, output: Output) -> Result<Exit, Problem> {
    let home = environment.home()?;
    let output = Output { lang: environment.lang(Settings::load(&home)?.lang, None), ..output };
    let announce = |address: &Address| {
        let link = address.link(&home, "/")?;
        let data = json!({"url": address.url, "mcp_url": address.mcp_url, "link": link});
        output.say(&data, &message!("page_opening", link = link));
        Ok::<_, Problem>(link)
    };
    let browser = environment.clone();
    let outcome = serve(environment.clone(), |resident, _| {
        let service = Service::bind_or_any(resident, DEFAULT_PORT)?;
        let link = announce(service.address())?;
        note(&message!("serving", url = service.address().url).render(output.lang));
        // An opener may not return before the browser has been answered.
        thread::spawn(move || browser.browse(&link));
        Ok(service)
    });
    match (outcome.await, Address::running(&home)?) {
        (Err(problem), Some(address)) if problem.kind() == Kind::Conflict => {
            environment.browse(&announce(&address)?);
            Ok(Exit::Done)
        }
        (outcome, _) => outcome,
    }
}
