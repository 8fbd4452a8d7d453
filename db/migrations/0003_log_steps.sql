-- The step at which each line left the game. An undo's line has no snapshot to tell by.
-- NULL on lines older than this column.
ALTER TABLE log ADD COLUMN step_after INTEGER;
