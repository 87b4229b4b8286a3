use jipsa_language::Slots;
use jipsa_messages::{Lang, Problem, message, problem};
use jipsa_store::Note;
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::add_note::AddNote;
use super::bring_back::{BringBack, removed};
use super::list_notes::ListNotes;
use crate::notes::{self, Notes, PLAIN, SHOPPING, is_on};
use crate::query::Query;
use crate::sentences::answers::{Errand, ask_which};
use crate::sentences::pointer::Pointer;
use crate::sentences::{before, is_name, lists, results, split_ids};
use crate::{Agenda, ids};

/// Ticks off or removes a note, and any `others`.
///
/// For 30 days, it can be restored.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FinishNote {
    pub(crate) id: i64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) others: Vec<i64>,
}

impl Tool for FinishNote {
    const NAME: &'static str = "finish_note";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Agenda>] = &[("finish_note", finish)];
    type Host = Agenda;
    type Output = Notes;

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Notes>, Problem> {
        let notes = agenda.store.finish_notes(&ids(self.id, &self.others), call.now)?;
        if notes.is_empty() {
            return Err(problem!(NotFound: "note_unknown", id = self.id));
        }
        Ok(told(Notes { notes }, call.lang))
    }

    fn concealed(notes: &Notes, call: &Call) -> Option<Done<Notes>> {
        Some(told(notes.concealed()?, call.lang))
    }
}

fn told(notes: Notes, lang: Lang) -> Done<Notes> {
    let item = |note: &Note, lang| {
        removed(note.text.clone(), BringBack { notes: vec![note.id], ..Default::default() }, lang)
    };
    let parts = notes::changed(&notes.notes, &message!("note_finished"), item, lang);
    Done::new(notes, parts)
}

/// With no list named, `[ticked]` words are about any list, and others about the one in hand.
fn finish(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let named = lists::named(slots, agenda, context)?;
    let (is_ours, shown) = (named.is_some() || slots.has("some-list"), shown(context));
    let follows = !shown.is_empty() || lists::in_hand(context).is_some();
    let mut open = agenda.store.notes().map_err(Miss::Telling)?;
    let words = slots.get("which").unwrap_or_default();
    if !is_ours && !follows && !slots.has("ticked") {
        let query = Query::new(words);
        let only = open
            .iter()
            .find(|it| !query.is_empty() && query.is_all_of(&it.text) && query.matches(&it.text));
        return Err(only.map_or(Miss::Unsure, offer));
    }
    match &named {
        Some(list) => open.retain(|it| is_on(it, list)),
        None if slots.has("bought") && !follows => open.retain(|it| is_on(it, SHOPPING)),
        None if slots.has("ticked") => {
            open.retain(|it| !is_on(it, PLAIN) || shown.contains(&it.id))
        }
        None => {}
    }
    let pointer = slots.has("all").then_some(Pointer::All).or(Pointer::read(words, context));
    let found = match pointer {
        Some(pointer) => {
            let all: Vec<_> = open.iter().map(|it| it.id).collect();
            let is_whole = named.is_some() && pointer == Pointer::All;
            let is_shown = !is_whole && shown.iter().any(|id| all.contains(id));
            if is_whole && all.is_empty() && !slots.has("name") {
                return Ok(vec![ListNotes { list: named, query: None }.into()]);
            } else if !is_shown && (named.is_none() || pointer == Pointer::It && all.len() > 1) {
                return Err(Miss::Unsure);
            }
            pointer.pick(if is_shown { &shown } else { &all })
        }
        None => by_words(words, &open, is_ours || follows, context)?,
    };
    let Some((id, others)) = split_ids(found) else {
        // The search says that there is none.
        let search = ListNotes { list: named, query: Some(words.into()) };
        let is_sure = is_ours && !slots.has("name") && is_name(words, context);
        return if is_sure { Ok(vec![search.into()]) } else { Err(Miss::Unsure) };
    };
    Ok(vec![FinishNote { id, others }.into()])
}

/// The one note that the words name, or one for each of the items that they list.
fn by_words(
    words: &str,
    open: &[Note],
    is_about_lists: bool,
    context: &Context<'_>,
) -> Result<Vec<i64>, Miss> {
    let matching = |words: &str| match Query::new(words) {
        query if query.is_empty() => Vec::new(),
        query => query.best(open.to_vec(), |note| &note.text),
    };
    // "Milk" is "2 milk" and no "milk chocolate", and "the report is done" may be any report.
    let is_sure = |words: &str, note: &Note| {
        let query = Query::new(words);
        let is_counted = note.text.contains(|c: char| c.is_ascii_digit());
        query.is_all_of(&note.text)
            || match is_on(note, SHOPPING) {
                true => is_counted && query.is_half_of(&note.text),
                false => is_about_lists || query.is_half_of(&note.text),
            }
    };
    match &matching(words)[..] {
        [only] if is_sure(words, only) => Ok(vec![only.id]),
        [only] => Err(offer(only)),
        [] => {
            let only = |item: &String| match &matching(item)[..] {
                [only] if is_sure(item, only) => Some(only.id),
                _ => None,
            };
            let items = lists::items(words, SHOPPING, context);
            Ok(items.iter().map(only).collect::<Option<_>>().unwrap_or_default())
        }
        several => Err(ask_which(several.iter().map(|Note { id, text, .. }| {
            (text.clone(), Errand::Finish(FinishNote { id: *id, others: Vec::new() }))
        }))),
    }
}

fn offer(Note { id, text, .. }: &Note) -> Miss {
    let call = FinishNote { id: *id, others: Vec::new() };
    Miss::Near(vec![call.into()], message!("note_offer_finish", text = text))
}

/// What the previous turn listed or added, in order. A list keeps its numbers while its
/// lines are finished one by one.
fn shown(context: &Context<'_>) -> Vec<i64> {
    let earlier = before(&[FinishNote::NAME], context);
    let listed = results::<ListNotes>(&earlier).flat_map(|it| it.notes);
    listed.chain(results::<AddNote>(context).map(|it| it.note)).map(|note| note.id).collect()
}
