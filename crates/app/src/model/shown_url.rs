//! The model's address as a form shows it, since some servers take their key in the address.

use jipsa_secrets::HIDDEN;
use url::Url;

/// The address with its password and query values masked, but for an API's version.
pub(crate) fn mask(address: &str) -> Option<String> {
    let mut url = Url::parse(address.trim()).ok()?;
    if has_login(&url) {
        url.set_username(HIDDEN).and(url.set_password(None)).ok()?;
    }
    let query = url.query().map(|query| join(query.split('&').map(mask_pair)));
    url.set_query(query.as_deref());
    Some(url.into())
}

/// An edited address with what was masked put back. On another host it is left out instead.
pub(super) fn unmask(edited: &str, old: Option<&str>) -> String {
    let Some(mut url) = Url::parse(edited.trim()).ok().filter(|_| edited.contains(HIDDEN)) else {
        return edited.to_owned();
    };
    let old = old.and_then(|old| Url::parse(old.trim()).ok());
    let old = old.filter(|old| old.origin() == url.origin());
    if url.username() == HIDDEN {
        let (name, password) = old.as_ref().map_or(("", None), |it| (it.username(), it.password()));
        // Only an address with no host refuses these, and no model is reached at one.
        url.set_username(name).and(url.set_password(password)).ok();
    }
    let mut old_pairs: Vec<&str> =
        old.iter().flat_map(Url::query).flat_map(|it| it.split('&')).collect();
    let pairs = url.query().into_iter().flat_map(|query| query.split('&')).filter_map(|pair| {
        if !pair.ends_with(HIDDEN) {
            return Some(pair.to_owned());
        }
        let at = old_pairs.iter().position(|old| mask_pair(old) == pair)?;
        Some(old_pairs.remove(at).to_owned())
    });
    let query = join(pairs);
    url.set_query(Some(&*query).filter(|query| !query.is_empty()));
    url.into()
}

fn has_login(url: &Url) -> bool {
    !url.username().is_empty() || url.password().is_some()
}

fn mask_pair(pair: &str) -> String {
    match pair.split_once('=') {
        Some((name, _)) if name.to_lowercase().ends_with("version") => pair.to_owned(),
        Some((name, _)) => format!("{name}={HIDDEN}"),
        None => HIDDEN.to_owned(),
    }
}

fn join(pairs: impl Iterator<Item = String>) -> String {
    pairs.collect::<Vec<_>>().join("&")
}
