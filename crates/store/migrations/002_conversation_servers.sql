-- JSON: the toolboxes and servers that the page limits it to. NULL is all of them.
ALTER TABLE conversations ADD COLUMN servers TEXT;
