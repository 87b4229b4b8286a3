//! Which list a note is on, and how notes are shown.

use jipsa_locales::{WordFile, words};
use jipsa_messages::{Lang, Message, message};
use jipsa_secrets::conceal;
use jipsa_store::Note;
use jipsa_toolbox::{Action, Item, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::query::squeezed;
use crate::told;
use crate::tools::finish_note::FinishNote;

static LISTS: WordFile = words!("lists.txt");

/// The [`key`] of the notes that are on no list.
pub(crate) const PLAIN: &str = "notes";
pub(crate) const TODO: &str = "todo";
pub(crate) const SHOPPING: &str = "shopping";

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Notes {
    pub(crate) notes: Vec<Note>,
}

impl Notes {
    pub(crate) fn concealed(&self) -> Option<Self> {
        let notes: Vec<_> = self.notes.iter().map(concealed).collect();
        (notes != self.notes).then_some(Self { notes })
    }
}

/// The same for all the names of one list: "Groceries" is the shopping list.
pub(crate) fn key(list: Option<&str>) -> String {
    let name = squeezed(list.unwrap_or(PLAIN));
    LISTS.key_of(&name).map_or(name, String::from)
}

pub(crate) fn is_on(note: &Note, list: &str) -> bool {
    key(note.list.as_deref()) == key(Some(list))
}

pub(crate) fn title(list: Option<&str>, lang: Lang) -> String {
    message!("list_title", key = key(list), name = list.unwrap_or_default()).render(lang)
}

/// A list named "passwords" makes secrets of its items, as a file of that name does.
pub(crate) fn concealed(note: &Note) -> Note {
    let text = conceal(&note.text, note.list.as_deref().unwrap_or_default()).into_owned();
    Note { text, ..note.clone() }
}

/// The row of an open note, with the button that finishes it.
pub(crate) fn item(note: &Note, lang: Lang) -> Item {
    let label =
        if is_on(note, PLAIN) { message!("agenda_remove") } else { message!("agenda_done") };
    let finish = FinishNote { id: note.id, others: Vec::new() };
    let actions = vec![Action::new(label.render(lang), finish)];
    Item { title: note.text.clone(), actions, ..Item::default() }
}

/// Tells of notes that a call has changed. The message takes a note's `list` and `text`.
pub(crate) fn changed(
    notes: &[Note],
    message: &Message,
    item: fn(&Note, Lang) -> Item,
    lang: Lang,
) -> Vec<Part> {
    let line = |note: &Note| {
        let list = title(note.list.as_deref(), lang);
        message.clone().with("list", &list).with("text", &note.text).render(lang)
    };
    told(notes.iter().map(line), notes.iter().map(|note| item(note, lang)).collect(), lang)
}
