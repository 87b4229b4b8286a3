-- Turns under way, each as the record that its conversation gets if its process dies.
CREATE TABLE begun (
    id           INTEGER PRIMARY KEY,
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    at           TEXT NOT NULL,
    record       TEXT NOT NULL -- JSON
) STRICT;
