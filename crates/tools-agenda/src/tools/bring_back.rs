use jipsa_messages::{Lang, Message, Problem, message, problem};
use jipsa_store::Note;
use jipsa_toolbox::{Action, Call, Done, Effect, Intent, Item, Planned, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Agenda;
use crate::notes;
use crate::reminders::{Entries, Entry};
use crate::sentences::undo::undo;

/// Brings back cancelled reminders and finished notes, by their ids.
#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BringBack {
    pub(crate) reminders: Vec<i64>,
    pub(crate) notes: Vec<i64>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Brought {
    pub(crate) reminders: Vec<Entry>,
    notes: Vec<Note>,
}

impl Tool for BringBack {
    const NAME: &'static str = "bring_back";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Agenda>] = &[("agenda_undo", undo)];
    type Host = Agenda;
    type Output = Brought;

    fn caution(&self, agenda: &Agenda) -> Option<Message> {
        agenda.caution(&self.reminders)
    }

    fn run(self, agenda: &Agenda, call: &Call) -> Result<Done<Brought>, Problem> {
        let (mut reminders, mut parts) = (Vec::new(), Vec::new());
        for id in self.reminders {
            reminders.extend(agenda.store.restore_reminder(id)?);
        }
        let notes = agenda.store.restore_notes(&self.notes)?;
        if !reminders.is_empty() {
            parts.extend(agenda.waiting(&reminders, &message!("reminder_restored"), call));
        } else if notes.is_empty() {
            return Err(problem!(NotFound: "agenda_nothing_to_bring_back"));
        }
        if !notes.is_empty() {
            parts.extend(notes::changed(
                &notes,
                &message!("note_restored"),
                notes::item,
                call.lang,
            ));
        }
        let Entries { reminders } = Entries::of(&reminders, call);
        Ok(Done::new(Brought { reminders, notes }, parts))
    }

    fn concealed(brought: &Brought, call: &Call) -> Option<Done<Brought>> {
        let reminders: Vec<_> = brought.reminders.iter().map(Entry::concealed).collect();
        let notes: Vec<_> = brought.notes.iter().map(notes::concealed).collect();
        let mut parts = notes::changed(&notes, &message!("note_restored"), notes::item, call.lang);
        parts.extend(reminders.iter().map(Entry::part));
        let has_secret = reminders != brought.reminders || notes != brought.notes;
        has_secret.then(|| Done::new(Brought { reminders, notes }, parts))
    }
}

/// The row of something that was removed, with the button that brings it back.
pub(crate) fn removed(title: String, call: impl Into<Planned>, lang: Lang) -> Item {
    let actions = vec![Action::new(message!("agenda_bring_back").render(lang), call)];
    Item { title, actions, ..Item::default() }
}
