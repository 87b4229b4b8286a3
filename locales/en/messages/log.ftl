log_origin = { $origin ->
       *[rules] Everyday command
        [model] Planned by the model
        [routine] Routine
        [call] By hand
        [mcp] Another agent
    }
log_decision = { $decision ->
       *[ran] No question needed
        [direct] Called directly
        [once] Allowed once
        [always] Always allowed
        [trust] Server trusted
        [declined] Not allowed
        [denied] Forbidden
        [refused] Refused
        [unanswered] Asked, and not answered
    }
log_ok = Done.
log_unfinished = Not finished: it was stopped, or is still running.
log_failed = Failed ({ $code }).
