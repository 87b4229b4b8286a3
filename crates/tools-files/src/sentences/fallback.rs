//! What a sentence gets when no rule knows it and there is no model: the files that match it,
//! or guesses if it asks for files.

use jipsa_index::Quality;
use jipsa_locales::korean::is_jamo;
use jipsa_toolbox::{Context, Fallback, Finding, Miss};

use super::earlier::is_choice;
use super::{Description, Words, stem};
use crate::{Files, Filters, FindFiles, SearchFiles};

const MOST_HITS: usize = 5;

pub(crate) fn fall_back(files: &Files, context: &Context<'_>, miss: &Miss) -> Option<Fallback> {
    let sentence = context.sentence;
    // "The second one", "close it" and "lol" are no words to search for.
    let is_follow_up = matches!(miss, Miss::Unclear(_)) || is_choice(sentence);
    let has_words = sentence.as_str().contains(|c: char| c.is_alphanumeric() && !is_jamo(c));
    let any_file = FindFiles { limit: Some(1), ..FindFiles::default() };
    if is_follow_up || !has_words || sentence.is("chat") || files.hits(&any_file).is_empty() {
        return None;
    }
    let name = name_sought(files, context, miss);
    let is_errand = sentence.starts_with("errand-start") || sentence.ends_with("errand-end");
    let worth_showing = match name {
        Some(_) if !is_errand || sentence.contains("inquiry") => Finding::Nothing,
        None if sentence.contains("asking-for-files") => Finding::Guesses,
        None if is_errand && !sentence.contains("inquiry") => return None,
        _ => Finding::Matches,
    };
    let is_asked_for = name.is_some() && !matches!(miss, Miss::Misspelled(_));
    let query = name.unwrap_or_else(|| sentence.as_str().to_owned());
    let search = SearchFiles { query, limit: Some(MOST_HITS), filters: Filters::default() };
    let call = search.into();
    Some(Fallback { call, worth_showing, is_asked_for, matches: "hits", guesses: "near" })
}

/// The name that a sentence of one command asks for. If it seems to have mistyped a real file's
/// name, its slips are mended.
fn name_sought(files: &Files, context: &Context<'_>, miss: &Miss) -> Option<String> {
    let readings = context.sentence.readings();
    let commands = readings.iter().filter(|reading| reading.len() == 1).flatten();
    // Beside a query, a name only says where to look. With no verb, any words read as one.
    let mut commands = commands.filter(|it| !it.slots.has("query") && !it.is_last_resort());
    let name = commands.find_map(|it| Description::of(&it.slots, files, context).ok()?.name)?;
    let near = match miss {
        // "Firefx" is more likely the program than its installer.
        Miss::Misspelled(_) => None,
        _ => files.hits(&FindFiles::named(name)).into_iter().next(),
    };
    let near = near.filter(|best| best.quality == Some(Quality::Fuzzy));
    let meant = near.and_then(|hit| Words::of(stem(&hit)).mend(&Words::of(name)));
    Some(meant.unwrap_or_else(|| name.to_owned()))
}
