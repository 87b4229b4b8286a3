//! From what someone calls a site to its address.

use std::collections::HashMap;
use std::sync::LazyLock;

use jipsa_locales::{WordFile, words};
use jipsa_toolbox::typed_address;
use url::form_urlencoded;

static SITES: WordFile = words!("sites.txt");
static BY_NAME: LazyLock<HashMap<String, Site>> = LazyLock::new(|| {
    let names = SITES.rows().flat_map(|row| row.words().map(move |name| (name, Site(row.key))));
    names.map(|(name, site)| (letters(name), site)).collect()
});
const PAGES: &str = include_str!("pages.txt");

/// A well-known site, by its key in the list.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Site(&'static str);

impl Site {
    /// By one of its names, or by its address: "amazon.com".
    pub(super) fn called(name: &str) -> Option<Self> {
        let name = letters(name);
        let by_address = || {
            let mut keys = SITES.rows().map(|row| row.key);
            keys.find(|key| key.trim_start_matches("www.") == name).map(Self)
        };
        BY_NAME.get(&name).copied().or_else(|| name.contains('.').then(by_address)?)
    }

    pub(super) fn home(self) -> String {
        format!("https://{}", self.0)
    }

    /// The address of its page for this purpose, with each `{name}` filled in as text.
    pub(super) fn page(self, purpose: &str, values: &[(&str, &str)]) -> Option<String> {
        let start = format!("{} {purpose} ", self.0);
        let address = PAGES.lines().find_map(|line| line.strip_prefix(&start))?;
        let fill = |address: String, (name, value): &(&str, &str)| {
            let value: String = form_urlencoded::byte_serialize(value.as_bytes()).collect();
            // `+` is a space only in a query string, and some sites take the words in the path.
            address.replace(&format!("{{{name}}}"), &value.replace('+', "%20"))
        };
        let address = values.iter().fold(address.to_owned(), fill);
        // A parameter that was given no value is left out, so the first must always have one.
        let given = address.split('&').filter(|parameter| !parameter.ends_with('='));
        Some(given.collect::<Vec<_>>().join("&"))
    }
}

/// The address of a well-known site, or one that the user spelled out.
pub(crate) fn address(name: &str) -> Option<String> {
    BY_NAME.get(&letters(name)).map(|site| site.home()).or_else(|| typed_address(name))
}

pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
    SITES.rows().flat_map(|site| site.words()).map(|name| name as &str)
}

fn letters(name: &str) -> String {
    name.replace([' ', '-'], "").to_lowercase()
}

#[cfg(test)]
mod tests {
    use url::Url;

    use super::*;

    #[test]
    fn no_two_sites_share_a_name() {
        for row in SITES.rows() {
            for name in row.words() {
                assert_eq!(Site::called(name).unwrap().0, row.key, "{name}");
            }
        }
    }

    #[test]
    fn every_page_is_a_listed_sites_and_keeps_a_query_as_text() {
        let query = "a&b=c #/?{from}%+";
        let values = [("query", query), ("from", ""), ("mode", ""), ("language", "en")];
        for line in PAGES.lines().filter(|line| line.starts_with(char::is_alphanumeric)) {
            let [key, purpose, _] = line.split(' ').collect::<Vec<_>>().try_into().unwrap();
            assert!(SITES.rows().any(|row| row.key == key), "{line}");
            let address = Site(key).page(purpose, &values).unwrap();
            assert!(address.contains("a%26b%3Dc%20%23%2F%3F%7Bfrom%7D%25%2B"), "{address}");
            assert_eq!(Url::parse(&address).unwrap().as_str(), address);
            assert!(address.starts_with("https://") && !address.contains('{'), "{address}");
        }
    }
}
