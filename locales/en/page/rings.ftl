rings = Reminders that are due
ring_snooze = Snooze 10 minutes
ring_snoozed = It will ring again in 10 minutes.
ring_dismiss = Dismiss
ring_dismiss_all = Dismiss all { $count }
ring_show = Show
ring_answer = Answer
