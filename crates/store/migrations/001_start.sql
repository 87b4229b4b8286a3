CREATE TABLE conversations (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,
    created_at TEXT NOT NULL
) STRICT;

CREATE TABLE turns (
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    number       INTEGER NOT NULL,
    at           TEXT NOT NULL,
    record       TEXT NOT NULL, -- JSON: the sentence, its plans, results and reply
    PRIMARY KEY (conversation, number)
) STRICT;

-- What the user answered "always" or "trust" to. An empty text means "not narrowed by this".
CREATE TABLE grants (
    server      TEXT NOT NULL,
    tool        TEXT NOT NULL,
    source      TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    at          TEXT NOT NULL,
    PRIMARY KEY (server, tool, source)
) STRICT;

-- Each tool's description and schemas, as first listed or last accepted.
CREATE TABLE pins (
    server       TEXT PRIMARY KEY,
    fingerprints TEXT NOT NULL -- JSON: tool name to fingerprint
) STRICT;

CREATE TABLE routines (
    name    TEXT PRIMARY KEY,
    routine TEXT NOT NULL -- JSON
) STRICT;

CREATE TABLE log (
    id       INTEGER PRIMARY KEY,
    at       TEXT NOT NULL,
    origin   TEXT NOT NULL,
    tool     TEXT NOT NULL,
    args     TEXT NOT NULL, -- JSON, with secrets masked
    decision TEXT NOT NULL,
    outcome  TEXT NOT NULL,
    ms       INTEGER NOT NULL
) STRICT;
