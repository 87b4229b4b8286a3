use jipsa_language::Slots;
use jipsa_locales::korean::without_object_particle;
use jipsa_messages::{Problem, message, problem};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Planned, Thing, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{Host, desktop_problem, sites};

/// Opens an http or https address in the user's browser. It does not read the page.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OpenUrl {
    #[schemars(length(min = 1, max = 8192))]
    url: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Opened {
    url: String,
}

impl Tool for OpenUrl {
    const NAME: &'static str = "open_url";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const INTENTS: &[Intent<Host>] = &[("site", site), ("search_site", search_site)];
    type Host = Host;
    type Output = Opened;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Opened>, Problem> {
        let url = web_address(&self.url)
            .ok_or_else(|| problem!(Invalid: "not_a_web_address", url = self.url))?;
        host.browse(url.as_str())?;
        let text = message!("opened", name = url.host_str().unwrap_or_default());
        Ok(call
            .done(Opened { url: url.to_string() }, &text)
            .about(Thing::Address { url: url.into() }))
    }
}

fn site(slots: &Slots<'_>, _: &Host, _: &Context<'_>) -> Calls {
    Ok(vec![slots.get("site").and_then(site_called).ok_or(Miss::Unsure)?])
}

fn search_site(slots: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    let query = without_object_particle(context.topic(slots, "query")?);
    let url = slots.get("site").and_then(|site| sites::search(site, query));
    Ok(vec![OpenUrl { url: url.ok_or(Miss::Unsure)? }.into()])
}

pub(super) fn site_called(name: &str) -> Option<Planned> {
    Some(OpenUrl { url: sites::address(name)? }.into())
}

impl Host {
    /// Opens what the caller knows to be a web address.
    pub fn browse(&self, url: &str) -> Result<(), Problem> {
        self.open(url, || self.desktop.open(url.as_ref()).map_err(desktop_problem))
    }
}

/// Any other scheme could start a program or open a local file.
fn web_address(text: &str) -> Option<Url> {
    let text = text.trim();
    let host = text.split(['/', '?', '#']).next()?;
    let (name, port) = host.split_once(':').unwrap_or((host, "0"));
    let is_bare_host = name.contains('.')
        && name.starts_with(char::is_alphanumeric)
        && !name.contains('\\')
        && port.parse::<u16>().is_ok();
    let url = if is_bare_host { Url::parse(&format!("https://{text}")) } else { Url::parse(text) };
    url.ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

#[cfg(test)]
mod tests {
    use super::web_address;

    #[test]
    fn only_web_addresses_pass() {
        let address = |text| web_address(text).map(String::from);
        assert_eq!(address("naver.com").unwrap(), "https://naver.com/");
        assert_eq!(address("a.example:8080/x y").unwrap(), "https://a.example:8080/x%20y");
        assert_eq!(address(" HTTP://a.example/?q=$(id)").unwrap(), "http://a.example/?q=$(id)");
        for text in [
            "file:///etc/passwd",
            "javascript:alert(1)",
            "ms-settings:display",
            "org.app:run",
            "/bin/run.sh",
            "../run.sh",
            r"C:\run.exe",
            "--help",
            "https://",
        ] {
            assert_eq!(address(text), None, "{text}");
        }
    }
}
