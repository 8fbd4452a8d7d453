-- Beside the save, so that no export has them. JSON; NULL at a table with none.
ALTER TABLE snapshots ADD COLUMN secrets BLOB;
-- Whether somebody learnt a secret by the move that led here.
ALTER TABLE snapshots ADD COLUMN revealed INTEGER NOT NULL DEFAULT 0;

-- The private lines of the log. They have no numbers of their own, which would leave gaps.
CREATE TABLE whispers (
    channel   INTEGER NOT NULL,
    line      INTEGER NOT NULL,  -- the public line that it follows
    side      TEXT NOT NULL,
    text      TEXT NOT NULL,
    opened_by INTEGER            -- the line that ended its quest
);
CREATE INDEX whispers_by_line ON whispers (channel, line);
