-- Timers, alarms, reminders and scheduled plans. Times are Unix milliseconds.
CREATE TABLE reminders (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    kind         TEXT NOT NULL, -- JSON
    text         TEXT NOT NULL,
    lang         TEXT NOT NULL, -- JSON
    set_at       INTEGER NOT NULL,
    due          INTEGER,       -- when it rings next. NULL once it has rung for the last time
    zone         TEXT,          -- the zone whose clock `due` was read from. NULL if it is exact
    start        TEXT NOT NULL, -- JSON: the local time at which it was first due
    repeat       TEXT,          -- an RRULE
    plan         TEXT,          -- JSON
    rang_at      INTEGER,
    cancelled_at INTEGER
) STRICT;

CREATE INDEX reminders_waiting ON reminders (due) WHERE cancelled_at IS NULL;

-- What has rung, for the page and the terminal to show, whichever process rang it.
CREATE TABLE rings (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    at       INTEGER NOT NULL,
    ring     TEXT NOT NULL, -- JSON
    is_heard INTEGER NOT NULL DEFAULT 0
) STRICT;
