use jipsa_language::Slots;
use jipsa_messages::{Lang, Problem, message};
use jipsa_store::Note;
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool, given};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::notes::{self, PLAIN, SHOPPING, TODO, is_on, key};
use crate::sentences::lists::{self, is_groceries, items};
use crate::sentences::{check_end, lang, offered_if_hinted, own_words};
use crate::{Agenda, kept};

/// Keeps a note, or one item of a list: todo, shopping or any name.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AddNote {
    #[schemars(length(max = 10_000))]
    pub(crate) text: String,
    #[schemars(length(max = 100))]
    pub(crate) list: Option<String>,
}

impl Tool for AddNote {
    const NAME: &'static str = "add_note";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Agenda>] = &[("add_note", add)];
    type Host = Agenda;
    type Output = Added;

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Added>, Problem> {
        let (text, list) = (kept(&self.text)?, given(&self.list));
        let is_same = |it: &Note| {
            is_on(it, list.unwrap_or(PLAIN)) && it.text.to_lowercase() == text.to_lowercase()
        };
        let same = agenda.store.notes()?.into_iter().find(is_same);
        let is_new = same.is_none();
        let note = same.map_or_else(|| agenda.store.add_note(text, list), Ok)?;
        Ok(told(Added { note, is_new }, call.lang))
    }

    fn concealed(added: &Added, call: &Call) -> Option<Done<Added>> {
        let note = notes::concealed(&added.note);
        (note != added.note).then(|| told(Added { note, is_new: added.is_new }, call.lang))
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Added {
    #[serde(flatten)]
    pub(crate) note: Note,
    /// False if it was there already.
    pub(crate) is_new: bool,
}

fn told(added: Added, lang: Lang) -> Done<Added> {
    let message = if added.is_new { message!("note_added") } else { message!("note_already") };
    let parts = notes::changed(std::slice::from_ref(&added.note), &message, notes::item, lang);
    Done::new(added, parts)
}

fn add(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    check_end(slots, "text", context)?;
    let text = slots.get("text").map(|text| own_words(text, context)).transpose()?;
    let is_food = || text.is_some_and(|text| is_groceries(text, context));
    let list = match lists::named(slots, agenda, context)? {
        Some(list) => list,
        // "Add eggs" goes on the list that is in hand, and "add it to my list" on some list.
        None => lists::in_hand(context)
            .filter(|list| key(Some(list)) != PLAIN)
            .or_else(|| is_food().then(|| SHOPPING.into()))
            .or_else(|| slots.has("some-list").then(|| TODO.into()))
            .ok_or(Miss::Unsure)?,
    };
    let Some(text) = text else {
        return Err(Miss::ask("note_text", message!("note_ask_text"), &list));
    };
    let words = context.sentence.part(text);
    let is_unnamed = !slots.has("list") && !slots.has("some-list");
    if is_unnamed && words.contains("agenda-elsewhere")
        || slots.has("food") && !is_food()
        || slots.has("bare") && words.contains("agenda-about-notes")
    {
        return Err(Miss::Unsure);
    }
    let label = message!("note_offer", list = notes::title(Some(&list), lang(context)));
    offered_if_hinted(slots, calls(text, &list, context)?, label)
}

pub(crate) fn calls(text: &str, list: &str, context: &Context<'_>) -> Calls {
    let on = Some(list.to_owned()).filter(|list| key(Some(list)) != PLAIN);
    let add = |text| AddNote { text, list: on.clone() }.into();
    let calls: Vec<_> = items(text, list, context).into_iter().map(add).collect();
    Some(calls).filter(|calls| !calls.is_empty()).ok_or(Miss::Unsure)
}
