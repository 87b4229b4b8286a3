//! One module per tool.

jipsa_toolbox::tools!(crate::Agenda =>
    set_reminder::SetReminder,
    list_reminders::ListReminders,
    change_reminder::ChangeReminder,
    snooze_reminder::SnoozeReminder,
    dismiss_reminder::DismissReminder,
    cancel_reminder::CancelReminder,
    add_note::AddNote,
    list_notes::ListNotes,
    finish_note::FinishNote,
    bring_back::BringBack,
    remember::Remember,
    list_memories::ListMemories,
    forget::Forget,
);
