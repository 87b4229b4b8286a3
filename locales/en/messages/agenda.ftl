## Timers, alarms and reminders

reminder_kind =
    { $kind ->
        [timer] Timer
        [alarm] Alarm
        [plan] Scheduled command
       *[reminder] Reminder
    }
reminder_named = { $name } "{ $text }"
timer_of_length = { $length } timer
reminder_set = { $name } is set for { $when }.
reminder_changed = { $name } is now set for { $when }.
reminder_snoozed = { $name } is snoozed until { $when }.
reminder_restored = Brought back: { $name } ({ $when })
reminder_cancelled = Cancelled: { $name } ({ $when })
reminders_and_more = And { $count } more.
reminder_when_soon = { $moment }, in { $left }
reminder_when_repeating = { $rule }, starting { $moment }
reminder_line = { $name } ({ $when })
reminders_listed =
    { $count ->
        [0] No { $kind ->
            [timer] timers
            [alarm] alarms
            [plan] commands
           *[reminder] reminders
        } are set{ $days ->
            [none] {""}
           *[other] {" "}for { $days }
        }.
       *[other] Coming up{ $days ->
            [none] {""}
           *[other] {" "}for { $days }
        }:
    }
reminders_none_matching = No reminder mentions "{ $query }".
reminder_days = { $first } to { $last }
reminder_past = That time, { $when }, has already passed, so nothing was set.
    .hint = Give a time that is still to come.
reminder_never = That rule has no time left at which to ring, so nothing was set.
reminder_unknown = Nothing with the number { $id } is waiting to ring.
reminder_not_found = Nothing like that is waiting to ring.
    .hint = Say "show my reminders" to see what is.
reminder_cannot_skip = That one repeats, and only its next time can be left out.
    .hint = To end it for good, cancel it without naming a day.
reminder_dismissed = Stopped: { $name }. Nothing was cancelled.
reminder_none_ringing = Nothing has just rung.
reminder_none_rang = Nothing has rung lately, so there is nothing to snooze.
reminder_day_invalid = "{ $day }" is not a date such as 2027-03-15.
reminder_ask_length = For how long?
reminder_ask_clock = At what time?
reminder_ask_when = When should I remind you?
reminder_ask_all = What should I remind you of, and when?
reminder_ask_past = That time has already passed. When should it ring?
reminder_ask_unclear = I couldn't tell which time you mean. When should it ring?
reminder_offer = Set a reminder
reminder_offer_list = Show my reminders
reminder_offer_change = Move the reminder about that
reminder_offer_cancel = Cancel the reminder about that
agenda_which =
    Which one do you mean? Answer with its number.
    { $choices }
agenda_nothing_to_bring_back = None of those was cancelled or finished lately.
agenda_nothing_to_undo = There is nothing that I can undo.
agenda_text_empty = There are no words to keep.
agenda_cancel = Cancel
agenda_done = Done
agenda_remove = Remove
agenda_forget = Forget
agenda_bring_back = Bring back

## Notes and lists

list_title =
    { $key ->
        [todo] To-do list
        [shopping] Shopping list
        [notes] Notes
       *[other] List "{ $name }"
    }
note_added = Added to { $list }: { $text }
note_already = Already in { $list }: { $text }
note_finished = Taken off { $list }: { $text }
note_restored = Back in { $list }: { $text }
note_unknown = No note has the number { $id }.
notes_none = You have no notes or lists yet.
notes_none_in = { $list }: nothing yet.
notes_none_matching = No note mentions "{ $query }".
note_ask_text = What should I write down?
note_offer_finish = Take off: { $text }
note_offer = Add it to { $list }

## Memories

memory_kept = I'll remember: { $text }
memory_forgotten = Forgotten: { $text }
memory_unknown = No memory has the number { $id }.
memories_listed =
    { $count ->
        [0] You haven't asked me to remember anything yet.
       *[other] You told me:
    }
memories_none_matching = I remember nothing about "{ $query }".
memory_offer = Remember that
memory_offer_forget = Forget: { $text }
memory_ask_text = What should I remember?
why_agent_briefs = Another agent wants this remembered. The model would be told it from now on, as your own words.
why_result_briefs = This text is from a result, and not from you. The model would be told it from now on, as your own words.
why_reschedules = This is a scheduled command. It will then run when it is due, without asking again.
why_forgets_many = This erases { $count } memories.
