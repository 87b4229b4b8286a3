//! From what someone calls a site to its address.

use jipsa_locales::{WordFile, words};
use url::{Url, form_urlencoded};

static SITES: WordFile = words!("sites.txt");
const SEARCHES: &str = include_str!("searches.txt");
/// Endings that make a word an address. Those that are also file extensions are left out.
const DOMAINS: &[&str] =
    &["com", "net", "org", "kr", "io", "dev", "edu", "gov", "tv", "uk", "wiki"];

/// The address of a well-known site, or one that the user spelled out.
pub(crate) fn address(name: &str) -> Option<String> {
    if let Some(site) = known(name) {
        return Some(format!("https://{site}"));
    }
    let is_explicit = name.starts_with("https://") || name.starts_with("http://");
    let address = if is_explicit { name.to_owned() } else { format!("https://{name}") };
    let url = Url::parse(&address).ok()?;
    let ends_well =
        |host: &str| host.rsplit_once('.').is_some_and(|(_, end)| DOMAINS.contains(&end));
    let is_bare_host = url.username().is_empty() && url.host_str().is_some_and(ends_well);
    // In "naver.com을 열어줘", the particle is no part of the address.
    let is_one_word = name.bytes().all(|byte| byte.is_ascii_graphic());
    (is_one_word && (is_explicit || is_bare_host)).then_some(address)
}

/// The address of a well-known site's results for `query`.
pub(crate) fn search(name: &str, query: &str) -> Option<String> {
    let site = known(name)?;
    let address = SEARCHES.lines().find_map(|line| line.strip_prefix(site)?.strip_prefix(' '))?;
    let query: String = form_urlencoded::byte_serialize(query.as_bytes()).collect();
    // `+` is a space only in a query string, and some sites take the words in the path.
    Some(address.replace("{}", &query.replace('+', "%20")))
}

pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
    SITES.rows().flat_map(|site| site.words()).map(|name| name as &str)
}

fn known(name: &str) -> Option<&'static str> {
    let letters = |name: &str| name.replace(' ', "").to_lowercase();
    let wanted = letters(name);
    SITES.rows().find(|site| site.words().any(|own| letters(own) == wanted)).map(|site| site.key)
}
