-- JSON: the arguments of a failure's message, with secrets masked. NULL if none were kept.
ALTER TABLE log ADD COLUMN details TEXT;
