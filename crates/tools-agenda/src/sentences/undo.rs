//! "Cancel that" and "undo", said right after the agenda has changed.

use jipsa_language::Slots;
use jipsa_store::ReminderKind;
use jipsa_toolbox::{Calls, Context, Miss, Planned};

use super::{results, split_ids};
use crate::Agenda;
use crate::tools::add_note::AddNote;
use crate::tools::bring_back::BringBack;
use crate::tools::cancel_reminder::CancelReminder;
use crate::tools::finish_note::FinishNote;
use crate::tools::forget::Forget;
use crate::tools::remember::Remember;
use crate::tools::set_reminder::SetReminder;
use crate::tools::snooze_reminder::SnoozeReminder;

/// `[drop]` takes back what was added, and `[back]` what was removed. "Undo" has both.
pub(crate) fn undo(slots: &Slots<'_>, agenda: &Agenda, context: &Context<'_>) -> Calls {
    let mut calls = Vec::new();
    if slots.has("drop") {
        calls.extend(drop_added(agenda, context));
    }
    if slots.has("back") {
        calls.extend(restore_removed(context));
    }
    // After a question, "never mind" is about the question.
    Some(calls).filter(|calls| !calls.is_empty() && context.question.is_none()).ok_or(Miss::Unsure)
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

/// The command that the previous turn has scheduled, which called no tool.
fn scheduled(agenda: &Agenda, context: &Context<'_>) -> Option<i64> {
    let sentence = context.seen.last()?.sentence;
    let all = agenda.store.reminders().ok()?.into_iter();
    all.filter(|it| it.kind == ReminderKind::Plan && it.text == sentence).map(|it| it.id).max()
}
