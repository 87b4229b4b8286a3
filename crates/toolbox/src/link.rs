//! Web addresses, in sentences and in arguments.

use jipsa_messages::{Problem, problem};
use url::Url;

/// Endings that make a word an address. Those that are also file extensions are left out.
const DOMAINS: &[&str] = &[
    "com", "net", "org", "kr", "io", "dev", "edu", "gov", "tv", "uk", "wiki", "ca", "au", "jp",
    "us", "co", "de", "fr", "eu", "info",
];

/// Some words of a sentence as an address, if they can be nothing else.
pub fn typed_address(words: &str) -> Option<String> {
    let has_scheme = words.starts_with("https://") || words.starts_with("http://");
    let address = if has_scheme { words.to_owned() } else { format!("https://{words}") };
    let url = Url::parse(&address).ok()?;
    let ends_well =
        |host: &str| host.rsplit_once('.').is_some_and(|(_, end)| DOMAINS.contains(&end));
    let is_bare_host = url.username().is_empty() && url.host_str().is_some_and(ends_well);
    // In "naver.com을" and "a.example/post를", the particle is no part of the address.
    let stem = words.trim_end_matches(|c: char| !c.is_ascii());
    let has_particle = stem != words && stem.ends_with(char::is_alphanumeric);
    let is_one_word = !words.contains(char::is_whitespace) && !has_particle;
    (is_one_word && (has_scheme || is_bare_host && words.is_ascii())).then_some(address)
}

/// An argument as an http or https address. Any other scheme could start a program or open a
/// local file.
pub fn web_address(text: &str) -> Result<Url, Problem> {
    let text = text.trim();
    let host = text.split(['/', '?', '#']).next().unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "0"));
    let is_bare_host = name.contains('.')
        && name.starts_with(char::is_alphanumeric)
        && !name.contains('\\')
        && port.parse::<u16>().is_ok();
    let url = if is_bare_host { Url::parse(&format!("https://{text}")) } else { Url::parse(text) };
    url.ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| problem!(Invalid: "not_a_web_address", url = text))
}

#[cfg(test)]
mod tests {
    use super::web_address;

    #[test]
    fn only_web_addresses_pass() {
        let address = |text| web_address(text).ok().map(String::from);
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
