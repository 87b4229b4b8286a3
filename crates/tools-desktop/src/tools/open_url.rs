use jipsa_messages::{Problem, message, problem};
use jipsa_platform::desktop::Program;
use jipsa_toolbox::{Call, Done, Effect, Intent, Planned, Thing, Tool, given, web_address};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::web::{self, sites};
use crate::{Host, desktop_problem};

/// A word of each browser's name, for the systems that don't say what a program is for.
const BROWSERS: &[&str] =
    &["brave", "chrome", "chromium", "edge", "firefox", "opera", "safari", "vivaldi", "whale"];

/// Opens an http or https address in the user's browser. It does not read the page.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OpenUrl {
    #[schemars(length(min = 1, max = 8192))]
    pub(crate) url: String,
    /// An installed browser's name, if not the default one.
    #[schemars(length(max = 200))]
    pub(crate) browser: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Opened {
    url: String,
}

impl Tool for OpenUrl {
    const NAME: &'static str = "open_url";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const INTENTS: &[Intent<Host>] = web::INTENTS;
    type Host = Host;
    type Output = Opened;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Opened>, Problem> {
        let url = web_address(&self.url)?;
        match given(&self.browser) {
            Some(name) => host.browse_in(&host.browser(name)?, url.as_str())?,
            None => host.browse(url.as_str())?,
        }
        let text = message!("opened", name = url.host_str().unwrap_or_default());
        Ok(call
            .done(Opened { url: url.to_string() }, &text)
            .about(Thing::Address { url: url.into() }))
    }
}

pub(crate) fn site_called(name: &str) -> Option<Planned> {
    Some(OpenUrl { url: sites::address(name)?, browser: None }.into())
}

impl Host {
    /// Opens what the caller knows to be a web address.
    pub fn browse(&self, url: &str) -> Result<(), Problem> {
        self.open(url, || self.desktop.open(url.as_ref()).map_err(desktop_problem))
    }

    /// Any other program might take an address for a command.
    pub(crate) fn browser(&self, name: &str) -> Result<Program, Problem> {
        let program = self.catalog().likeliest(name)?.clone();
        let is_browser = program.categories.iter().any(|category| category == "WebBrowser")
            || program.name.to_lowercase().split(' ').any(|word| BROWSERS.contains(&word));
        is_browser.then_some(program).ok_or_else(|| problem!(Invalid: "not_a_browser", name = name))
    }

    /// A browser takes an address where another program takes a file.
    fn browse_in(&self, browser: &Program, url: &str) -> Result<(), Problem> {
        self.open(url, || self.desktop.launch(browser, Some(url.as_ref())).map_err(desktop_problem))
    }
}
