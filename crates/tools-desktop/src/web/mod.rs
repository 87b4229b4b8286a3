//! The web by name: from a sentence to the address that the browser opens.
//!
//! `web.rules` says what its tags mean.

pub(crate) mod sites;
mod topic;

use jipsa_language::Slots;
use jipsa_locales::Lang;
use jipsa_messages::message;
use jipsa_toolbox::{Calls, Context, Intent, Miss};

use self::sites::Site;
use self::topic::Topic;
use crate::Host;
use crate::tools::open_url::OpenUrl;

/// The topic of the question what to search for.
const QUERY: &str = "web_query";

pub(crate) const INTENTS: &[Intent<Host>] = &[
    ("site", site),
    ("in_browser", in_browser),
    ("bare_site", bare_site),
    ("search_site", search_site),
    ("look_up", look_up),
    ("search_anywhere", search_anywhere),
    ("search_what", |_, _, _| Err(Miss::ask(QUERY, message!("search_what"), &()))),
    ("search_answer", search_answer),
    ("route", route),
    ("translate", translate),
];

fn site(slots: &Slots<'_>, _: &Host, _: &Context<'_>) -> Calls {
    open(slots.get("site").and_then(sites::address))
}

/// A site, or a search on it, in the browser that the user named.
fn in_browser(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    let url = if slots.has("query") {
        results(slots, context)?
    } else {
        slots.get("site").and_then(sites::address)
    };
    let (url, name) = url.zip(slots.get("browser")).ok_or(Miss::Unsure)?;
    let browser = host.browser(name).map_err(|_| Miss::Unsure)?;
    Ok(vec![OpenUrl { url, browser: Some(browser.name) }.into()])
}

/// An installed program wins over the site of the same name, and a whole link is for reading.
fn bare_site(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    let (calls, name) = (site(slots, host, context)?, slots.get("site").unwrap_or_default());
    let is_other = name.contains("://")
        || context.sentence.part(name).is("web-plain-word")
        || host.programs_called(name, context).is_ok();
    if is_other { Err(Miss::Unsure) } else { Ok(calls) }
}

/// The user has said both to search and where, so any topic goes.
fn search_site(slots: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    open(results(slots, context)?)
}

fn search_answer(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    context.asked::<()>(QUERY).ok_or(Miss::Unsure)?;
    look_up(slots, host, context)
}

fn results(slots: &Slots<'_>, context: &Context<'_>) -> Result<Option<String>, Miss> {
    let site = named_site(slots, context)?;
    Ok(site.page("search", &[("query", Topic::of(slots, "query", context)?.as_str())]))
}

fn look_up(slots: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    let site = named_site(slots, context)?;
    let topic = |name| Topic::of(slots, name, context)?.public();
    let (query, around) = (topic("query")?, slots.has("around").then(|| topic("around")));
    let around = around.transpose()?;
    let words = [around.as_ref().map(Topic::as_str), Some(query.as_str()), slots.get("after")];
    let words = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let calls = open(site.page(slots.get("page").unwrap_or("search"), &[("query", &words)]))?;
    if around.is_some_and(|place| place.is_remark()) {
        return Err(Miss::Unsure);
    }
    query.confirm(slots, calls)
}

/// "Search for cats", but not "search for cats in Slack".
fn search_anywhere(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    let is_searchable = |place: &str| {
        context.sentence.part(place).is("web-service")
            || Site::called(place).is_some()
            || host.programs_called(place, context).is_ok()
    };
    let scopes = context.sentence.part(slots.get("query").unwrap_or_default()).parses("web-scoped");
    if scopes.iter().filter_map(|scope| scope.get("place")).any(is_searchable) {
        return Err(Miss::Unsure);
    }
    look_up(slots, host, context)
}

fn route(slots: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    let site = named_site(slots, context)?;
    let place = |name| Topic::of(slots, name, context)?.public()?.place();
    let from = if slots.has("from") { place("from")? } else { "" };
    let mode = slots.get("mode").unwrap_or_default();
    let values = [("query", place("query")?), ("from", from), ("mode", mode)];
    // A map that takes no route by names still shows the place, with a button for the way there.
    open(site.page("route", &values).or_else(|| site.page("search", &values)))
}

fn translate(slots: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    let (site, text) = (named_site(slots, context)?, Topic::wording(slots, context)?);
    // "Shorter, in English" is about the answer before it.
    if slots.has("loose") && context.seen.last().is_some_and(|turn| turn.is_answer) {
        return Err(Miss::Unsure);
    }
    // Unless the user says which, it is their own language, or English if the text is in that.
    let own = Lang::of_sentence(context.sentence.as_str()).unwrap_or_default();
    let usual = if Lang::of_sentence(text.as_str()) == Some(own) { Lang::En } else { own };
    let language = slots.get("language").unwrap_or(usual.code());
    let calls = open(site.page("translate", &[("query", text.as_str()), ("language", language)]))?;
    let calls = if text.0.is("web-phrase") { calls } else { text.confirm(slots, calls)? };
    if text.0.contains("web-command") {
        return Err(Miss::Near(calls, message!("offer_translation")));
    }
    Ok(calls)
}

fn named_site(slots: &Slots<'_>, context: &Context<'_>) -> Result<Site, Miss> {
    let name = slots.get("site").unwrap_or_default();
    let site = Site::called(name).filter(|_| !context.sentence.starts_with("web-call"));
    let site = site.ok_or(Miss::Unsure)?;
    let Some(query) = slots.get("query").filter(|_| slots.has("unmarked")) else { return Ok(site) };
    // "Google Drive" is no search for a drive, nor "Amazon stock" one in its shop.
    let mut ends = query.match_indices(' ').map(|(at, _)| at).chain([query.len()]);
    let is_part = ends.any(|end| Site::called(&[name, &query[..end]].concat()).is_some())
        || context.sentence.part(query).starts_with("web-of-a-company")
        || context.sentence.part(name).is("web-plain-word");
    if is_part { Err(Miss::Unsure) } else { Ok(site) }
}

fn open(url: Option<String>) -> Calls {
    Ok(vec![OpenUrl { url: url.ok_or(Miss::Unsure)?, browser: None }.into()])
}
