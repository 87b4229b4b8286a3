//! "Cancel that" and "undo", said right after the agenda has changed.

use jipsa_language::Slots;
use jipsa_messages::problem;
use jipsa_toolbox::{Calls, Context, Miss, Planned, Tool};

use super::wanted::scheduled;
use super::{before, results, split_ids};
use crate::Agenda;
use crate::tools::add_note::AddNote;
use crate::tools::bring_back::BringBack;
use crate::tools::cancel_reminder::CancelReminder;
use crate::tools::finish_note::FinishNote;
use crate::tools::forget::Forget;
use crate::tools::list_memories::ListMemories;
use crate::tools::list_notes::ListNotes;
use crate::tools::list_reminders::ListReminders;
use crate::tools::remember::Remember;
use crate::tools::set_reminder::SetReminder;
use crate::tools::snooze_reminder::SnoozeReminder;

/// `[drop]` takes back what was added, and `[back]` what was removed. "Undo" has both,
/// and reaches past a look at the lists.
pub(crate) fn undo(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    // After a question, "never mind" is about the question.
    if context.question.is_some() {
        return Err(Miss::Unsure);
    } else if !slots.has("back") {
        let calls: Vec<_> = drop_added(agenda, context).collect();
        return if calls.is_empty() { Err(Miss::Unsure) } else { Ok(calls) };
    }
    let context = &before(&[ListReminders::NAME, ListNotes::NAME, ListMemories::NAME], context);
    let dropped = slots.has("drop").then(|| drop_added(agenda, context)).into_iter().flatten();
    let calls: Vec<_> = dropped.chain(restore_removed(context)).collect();
    if calls.is_empty() {
        Err(Miss::Absent(problem!(NotFound: "agenda_nothing_to_undo")))
    } else {
        Ok(calls)
    }
}

fn drop_added(agenda: &Agenda, context: &Context<'_>) -> impl Iterator<Item = Planned> {
    let set = results::<SetReminder>(context).chain(results::<SnoozeReminder>(context));
    let reminders = set.map(|entry| entry.id).chain(scheduled(agenda, context));
    let notes = results::<AddNote>(context).filter(|it| it.is_new).map(|it| it.note.id);
    let memories = results::<Remember>(context).map(|fact| fact.id);
    let calls = [
        split_ids(reminders).map(|(id, others)| CancelReminder { id, others }.into()),
        split_ids(notes).map(|(id, others)| FinishNote { id, others }.into()),
        split_ids(memories).map(|(id, others)| Forget { id, others }.into()),
    ];
    calls.into_iter().flatten()
}

fn restore_removed(context: &Context<'_>) -> impl Iterator<Item = Planned> {
    let reminders = results::<CancelReminder>(context).flat_map(|it| it.reminders).map(|it| it.id);
    let notes = results::<FinishNote>(context).flat_map(|it| it.notes).map(|it| it.id);
    let memories = results::<Forget>(context).flat_map(|it| it.memories);
    let call = BringBack { reminders: reminders.collect(), notes: notes.collect() };
    let is_needed = !call.reminders.is_empty() || !call.notes.is_empty();
    is_needed
        .then(|| call.into())
        .into_iter()
        .chain(memories.map(|it| Remember { text: it.text }.into()))
}
