use jipsa_language::Slots;
use jipsa_messages::{Lang, Problem, message};
use jipsa_store::Note;
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Part, Tool, View, given};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::notes::{self, Notes, is_on, key, title};
use crate::query::Query;
use crate::sentences::lists;
use crate::{Agenda, numbered};

/// Lists the notes and the open items of all lists, or of one.
///
/// The list `notes` holds those that are on no other. With `query`, each has all of its words.
#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ListNotes {
    #[schemars(length(max = 100))]
    pub(crate) list: Option<String>,
    #[schemars(length(max = 500))]
    pub(crate) query: Option<String>,
}

impl Tool for ListNotes {
    const NAME: &'static str = "list_notes";
    const EFFECTS: &[Effect] = &[Effect::Read];
    const INTENTS: &[Intent<Agenda>] = &[("list_notes", list)];
    type Host = Agenda;
    type Output = Notes;

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Notes>, Problem> {
        let (notes, lang) = (self.find(agenda)?, call.lang);
        let none = match (given(&self.query), given(&self.list)) {
            _ if !notes.is_empty() => return Ok(told(Notes { notes }, lang)),
            (Some(query), _) => message!("notes_none_matching", query = query),
            (None, Some(list)) => message!("notes_none_in", list = title(Some(list), lang)),
            (None, None) => message!("notes_none"),
        };
        Ok(call.done(Notes { notes }, &none))
    }

    fn concealed(notes: &Notes, call: &Call) -> Option<Done<Notes>> {
        Some(told(notes.concealed()?, call.lang))
    }
}

impl ListNotes {
    /// List by list.
    pub(crate) fn find(&self, agenda: &Agenda) -> Result<Vec<Note>, Problem> {
        let query = Query::broad(given(&self.query).unwrap_or_default());
        let mut notes = agenda.store.notes()?;
        notes.retain(|it| given(&self.list).is_none_or(|list| is_on(it, list)));
        notes.retain(|it| query.matches(&it.text));
        notes.sort_by_cached_key(|it| key(it.list.as_deref()));
        Ok(notes)
    }
}

/// The numbers run on from list to list, so that each names one note.
fn told(found: Notes, lang: Lang) -> Done<Notes> {
    let (mut parts, mut number) = (Vec::new(), 1);
    for list in found.notes.chunk_by(|a, b| key(a.list.as_deref()) == key(b.list.as_deref())) {
        let lines = numbered(number, list.iter().map(|note| note.text.clone()));
        let items = list.iter().map(|note| notes::item(note, lang)).collect();
        parts.push(format!("{}:", title(list[0].list.as_deref(), lang)).into());
        parts.push(Part::new(lines, View::List { items }));
        number += list.len();
    }
    Done::new(found, parts)
}

fn list(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let list = lists::named(slots, agenda, context)?;
    let query = slots.get("query").map(String::from);
    if query.as_deref().is_some_and(|words| Query::new(words).is_empty()) {
        return Err(Miss::Unsure);
    }
    // What the user searches their notes for may be on a list, or else in their files.
    let is_search = slots.has("search");
    let must_find = is_search || slots.has("name");
    let call = ListNotes { list: list.filter(|_| !is_search), query };
    if must_find && call.find(agenda).map_err(Miss::Telling)?.is_empty() {
        return Err(Miss::Unsure);
    }
    Ok(vec![call.into()])
}
