## Ringing

nothing_will_ring = This will go off only if Jipsa is running then, and it could not stay in the background. Open the Jipsa app or its page, and leave it open.
reminders_unserved = Reminders are waiting, and nothing will ring until Jipsa is running again.
ring_timer = Time is up
ring_alarm = Alarm
ring_reminder = Reminder
ring_late = { $what } (missed: it was due { $when })
ring_done = Done as scheduled
ring_failed = A scheduled command failed
ring_waiting = A scheduled command is waiting for your answer
ring_waiting_where = Open the conversation “{ $conversation }”, and try it again there.
ring_not_run = Not run, since Jipsa or the computer was off { $when }
ring_many = { $count } more reminders are due
ring_snooze = Snooze { $minutes } minutes
ring_dismiss = Dismiss
ring_gone = That reminder is no longer kept.

## Scheduled commands

scheduled_conversation = Scheduled
scheduled = I will run "{ $command }" { $when }.
why_scheduled = This will run { $when }, without asking again.
schedule_past = That time has passed. Say a later one.
schedule_needs_context = That can't be scheduled, since it depends on this conversation or its attachments.
schedule_exposed = I didn't schedule that, since outside text may have steered the plan.
    .hint = If you want it, ask for it in a sentence of its own.
