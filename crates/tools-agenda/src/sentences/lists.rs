//! Which list a sentence names, and the items in its words.

use jipsa_language::Slots;
use jipsa_toolbox::{Context, Miss};

use super::{has_words, results, trimmed};
use crate::Agenda;
use crate::notes::{PLAIN, SHOPPING, TODO, is_on, key};
use crate::tools::add_note::AddNote;
use crate::tools::finish_note::FinishNote;
use crate::tools::list_notes::ListNotes;

/// The list that a `[list]` tag or a `{name}` slot gives.
pub(crate) fn named(
    slots: &Slots<'_>,
    agenda: &Agenda,
    context: &Context<'_>,
) -> Result<Option<String>, Miss> {
    let Some(name) = slots.get("name") else { return Ok(slots.get("list").map(String::from)) };
    let count = name.split_whitespace().count();
    if count > 3 || context.sentence.part(name).contains("agenda-no-list") {
        return Err(Miss::Unsure);
    }
    // Where nothing marks the start of a name, a new one is a single word.
    let exists = || agenda.store.notes().is_ok_and(|all| all.iter().any(|it| is_on(it, name)));
    let is_sure = count == 1 && !slots.has("known") || !slots.has("unmarked") || exists();
    is_sure.then(|| Some(name.to_owned())).ok_or(Miss::Unsure)
}

/// The one list that the previous turn was about.
pub(crate) fn in_hand(context: &Context<'_>) -> Option<String> {
    let notes = results::<ListNotes>(context).chain(results::<FinishNote>(context));
    let lists = notes.flat_map(|it| it.notes).map(|note| note.list);
    let added = context.last::<AddNote>().map(|(call, _)| call.list);
    let asked = context.last::<ListNotes>().and_then(|(call, _)| call.list).map(Some);
    let mut lists = lists.chain(added).chain(asked).map(|list| list.unwrap_or(PLAIN.into()));
    let first = lists.next()?;
    lists.all(|list| key(Some(&list)) == key(Some(&first))).then_some(first)
}

/// A note is one, however it is worded. Things to do are parted by less than things to buy are:
/// "call Mom and Dad".
pub(crate) fn items(text: &str, list: &str, context: &Context<'_>) -> Vec<String> {
    let list = key(Some(list));
    if list == PLAIN {
        return vec![text.to_owned()];
    }
    let has_things = list == SHOPPING || list != TODO && text.contains(',');
    let class = if has_things { "agenda-next-item" } else { "agenda-next-task" };
    let mut items = Vec::new();
    for words in between_commas(text) {
        let mut from = 0;
        for (place, parses) in context.sentence.part(words).find_all(class) {
            if !parses.iter().any(|parse| parse.has("whole")) {
                items.push(&words[from..place.start]);
                // The word that shows a new task to begin is part of it.
                let kept = parses[0].has("begins").then(|| words[place.clone()].find(' '));
                from = kept.flatten().map_or(place.end, |at| place.start + at);
            }
        }
        items.push(&words[from..]);
    }
    let spaced = |item: &'_ str| -> Vec<String> {
        let is_food = |word| context.sentence.part(word).is("agenda-grocery");
        match list == SHOPPING && !is_food(item) && item.split(' ').all(is_food) && !item.is_ascii()
        {
            true => item.split(' ').map(String::from).collect(),
            false => vec![item.to_owned()],
        }
    };
    let items = items.into_iter().filter(|item| has_words(item));
    items.flat_map(|item| spaced(&trimmed(item.trim(), "agenda-item", context))).collect()
}

/// Whether every item is one that people buy for the home.
pub(crate) fn is_groceries(text: &str, context: &Context<'_>) -> bool {
    let items = items(text, SHOPPING, context);
    items.iter().all(|item| context.sentence.part(item).is("agenda-purchase"))
}

/// The comma of 1,000 parts nothing.
fn between_commas(text: &str) -> impl Iterator<Item = &str> {
    let mut next = text.chars().skip(1);
    let mut follows_digit = false;
    text.split_terminator(move |c: char| {
        let is_in_number = next.next().is_some_and(|next| next.is_ascii_digit()) && follows_digit;
        follows_digit = c.is_ascii_digit();
        c == ',' && !is_in_number
    })
}
