//! What a sentence gets when no rule knows it and there is no model: the files that match it,
//! or guesses if it asks for something that a file may hold.

use jipsa_index::Quality;
use jipsa_locales::korean::is_jamo;
use jipsa_messages::message;
use jipsa_toolbox::{Context, Fallback, Finding, Miss};

use super::earlier::is_choice;
use super::{Description, Words, stem};
use crate::{Files, Filters, FindFiles, SearchFiles};

const MOST_HITS: usize = 5;

pub(crate) fn fall_back(files: &Files, context: &Context<'_>, miss: &Miss) -> Option<Fallback> {
    let sentence = context.sentence;
    if sentence.is("small-talk") {
        return Some(Fallback::Say(message!("examples")));
    }
    // "The second one", "close it" and "lol" are no words to search for.
    let is_follow_up = matches!(miss, Miss::Unclear(_)) || is_choice(sentence);
    let has_words = sentence.as_str().contains(|c: char| c.is_alphanumeric() && !is_jamo(c));
    let any_file = FindFiles { limit: Some(1), ..FindFiles::default() };
    if is_follow_up || !has_words || sentence.is("chat") || files.hits(&any_file).is_empty() {
        return None;
    }
    let name = name_sought(files, context, miss);
    let is_errand = (sentence.starts_with("errand-start") || sentence.ends_with("errand-end"))
        && !sentence.contains("inquiry");
    let worth_showing = match name {
        _ if is_errand => Finding::Matches,
        Some(_) => Finding::Nothing,
        None => Finding::Guesses,
    };
    let query = name.unwrap_or_else(|| sentence.as_str().to_owned());
    let search = SearchFiles { query, limit: Some(MOST_HITS), filters: Filters::default() };
    Some(Fallback::Search { call: search.into(), worth_showing })
}

/// The name that a sentence of one command asks for. If it seems to have mistyped a real file's
/// name, its slips are mended.
fn name_sought(files: &Files, context: &Context<'_>, miss: &Miss) -> Option<String> {
    let readings = context.sentence.readings();
    let commands = readings.iter().filter(|reading| reading.len() == 1).flatten();
    // Beside a query, a name only says where to look.
    let mut commands = commands.filter(|command| !command.slots.has("query"));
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
