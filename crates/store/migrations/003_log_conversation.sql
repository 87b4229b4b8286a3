-- The id of the conversation whose turn made the call, or 0 for none. Earlier entries have NULL.
ALTER TABLE log ADD COLUMN conversation INTEGER;
