-- Notes and the items of lists. Times are Unix milliseconds.
CREATE TABLE notes (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    text        TEXT NOT NULL,
    list        TEXT, -- NULL for a plain note
    finished_at INTEGER
) STRICT;

-- What the user has asked to have remembered.
CREATE TABLE memories (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    text TEXT NOT NULL UNIQUE,
    at   INTEGER NOT NULL
) STRICT;
