//! "The second one" and "that file".

use jipsa_messages::problem;
use jipsa_toolbox::{Seen, Thing, View};

use crate::rules::matcher::Command;
use crate::rules::{self, Context, Miss, numbers};

/// Which of a list a follow-up means.
enum Place {
    Number(usize),
    Last,
}

/// Whether a command picks from what came before. 학번 ends as 2번 does, but is no number.
pub(in crate::rules) fn is_choice(command: &Command<'_>) -> bool {
    command.rule.intent[0] == "open_hit" && place(command).is_ok()
}

/// The file that a follow-up means.
pub(super) fn path(command: &Command<'_>, context: &Context<'_>) -> Result<String, Miss> {
    // What this very sentence will list is not known yet.
    if !context.calls.is_empty() {
        return Err(Miss::Unsure);
    }
    let mut turns = context.turns.iter().rev();
    let Some(place) = place(command)? else {
        return turns.next().and_then(only_file).ok_or(Miss::Unsure);
    };
    // A list outlasts choosing from it. A bare "2" may answer anything that has come up since.
    let is_bare = command.rule.intent.contains(&"alone");
    let listing = turns.find(|turn| match turn.things.last() {
        Some(Some(Thing::File { .. })) if !is_bare && !turn.is_answer => false,
        Some(Some(Thing::File { .. })) | None => !rules::is_choice(turn.sentence),
        Some(_) => true,
    });
    if listing
        .is_some_and(|turn| turn.reply.iter().any(|it| matches!(it.view, View::Guesses { .. })))
    {
        return Err(Miss::Telling(problem!("guess_not_opened")));
    }
    let mut paths = listing.and_then(listed).ok_or(Miss::Telling(problem!("list_missing")))?;
    let place = match place {
        Place::Number(number) => number,
        Place::Last => paths.len(),
    };
    if !(1..=paths.len()).contains(&place) {
        return Err(Miss::Telling(problem!("hit_missing", place = place, count = paths.len())));
    }
    Ok(paths.swap_remove(place - 1))
}

/// `None` for "it" and "that file".
fn place(command: &Command<'_>) -> Result<Option<Place>, Miss> {
    let number = match (command.slot("place"), command.slot("number")) {
        (None, None) => return Ok(None),
        (Some("last"), _) => return Ok(Some(Place::Last)),
        // 이번 is "this time", and no "number two".
        (Some(digits), _) => digits.parse().ok(),
        (None, Some(number)) => numbers::parse(number).map(usize::from),
    };
    Ok(Some(Place::Number(number.ok_or(Miss::Unsure)?)))
}

fn only_file(turn: &Seen<'_>) -> Option<String> {
    if let Some(Some(Thing::File { path })) = turn.things.last().filter(|_| !turn.is_answer) {
        return Some(path.clone());
    }
    <[String; 1]>::try_from(listed(turn)?).ok().map(|[only]| only)
}

/// The files that a turn's reply numbered last.
fn listed(turn: &Seen<'_>) -> Option<Vec<String>> {
    turn.reply.iter().rev().find_map(|part| match &part.view {
        View::Files { files, .. } => Some(files.iter().map(|file| file.path.clone()).collect()),
        _ => None,
    })
}
