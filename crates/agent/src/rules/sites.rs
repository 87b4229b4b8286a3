use url::{Url, form_urlencoded};

const SITES: &str = include_str!("sites.txt");
/// Endings that make a word an address. Those that are also file extensions are left out.
const DOMAINS: &[&str] =
    &["com", "net", "org", "kr", "io", "dev", "edu", "gov", "tv", "uk", "wiki"];

/// The address of a well-known site, or one that the user spelled out.
pub(super) fn address(name: &str) -> Option<String> {
    if let Some(address) = known(name).and_then(|mut columns| columns.next()) {
        return Some(address.to_owned());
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
pub(super) fn search(name: &str, query: &str) -> Option<String> {
    let query: String = form_urlencoded::byte_serialize(query.as_bytes()).collect();
    // `+` is a space only in a query string, and some sites take the words in the path.
    Some(known(name)?.nth(1)?.replace("{}", &query.replace('+', "%20")))
}

/// The addresses on the line that has this name.
fn known(name: &str) -> Option<impl Iterator<Item = &'static str> + use<>> {
    let letters = |name: &str| name.replace(' ', "").to_lowercase();
    let wanted = letters(name);
    SITES.lines().filter(|line| !line.starts_with('#')).find_map(|line| {
        let mut columns = line.split(" | ");
        columns.next()?.split(", ").any(|own| letters(own) == wanted).then_some(columns)
    })
}
