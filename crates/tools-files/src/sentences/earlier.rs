//! "The second one" and "that file".

use jipsa_language::{Number, Ordinal, Slots, Text};
use jipsa_messages::problem;
use jipsa_toolbox::{Context, FileCard, Miss, Seen, Thing, View};

/// The path of the file that a follow-up means.
pub(crate) fn earlier_file(slots: &Slots<'_>, context: &Context<'_>) -> Result<String, Miss> {
    // What this very sentence will list is not known yet.
    if !context.planned.is_empty() {
        return Err(Miss::Unsure);
    }
    let place = match (slots.span(), slots.span::<Number>()) {
        (Some(Ordinal(place)), _) => Some(place),
        (_, Some(number)) => Some(number.whole().ok_or(Miss::Unsure)?),
        _ if slots.has("last") => None,
        _ => return context.seen.last().and_then(only_file).cloned().ok_or(Miss::Unsure),
    };
    // A list outlasts choosing from it. A bare "2" may answer anything that has come up since.
    let is_passed_over = |turn: &&Seen<'_>| {
        let was_choice = || context.grammar.read(turn.sentence).is_ok_and(|it| is_choice(&it));
        listed(turn).is_none() && (opened(turn).is_some() && !slots.has("alone") || was_choice())
    };
    let listing = context.seen.iter().rev().find(|turn| !is_passed_over(turn));
    let mut shown = listing.iter().flat_map(|turn| &turn.reply);
    if shown.any(|part| matches!(part.view, View::Guesses { .. })) {
        return Err(Miss::Telling(problem!("guess_not_opened")));
    }
    let files = listing.and_then(listed).ok_or(Miss::Telling(problem!("list_missing")))?;
    let (place, count) = (place.unwrap_or(files.len()), files.len());
    let file = place.checked_sub(1).and_then(|at| files.get(at));
    let missing = || Miss::Telling(problem!("hit_missing", place = place, count = count));
    Ok(file.ok_or_else(missing)?.path.clone())
}

/// Whether a sentence reads like "the second one", whether or not there is such a file.
pub(super) fn is_choice(sentence: &Text<'_>) -> bool {
    sentence.readings().iter().any(|it| matches!(&it[..], [only] if only.intent == "open_hit"))
}

fn only_file<'a>(turn: &Seen<'a>) -> Option<&'a String> {
    opened(turn).or_else(|| listed(turn)?.as_array().map(|[only]| &only.path))
}

fn opened<'a>(turn: &Seen<'a>) -> Option<&'a String> {
    match turn.things.last()? {
        Some(Thing::File { path }) if !turn.is_answer => Some(path),
        _ => None,
    }
}

/// The files that a turn's reply numbered last.
fn listed<'a>(turn: &Seen<'a>) -> Option<&'a [FileCard]> {
    turn.reply.iter().rev().find_map(|part| match &part.view {
        View::Files { files, .. } => Some(files.as_slice()),
        _ => None,
    })
}
