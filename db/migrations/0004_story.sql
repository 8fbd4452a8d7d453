-- What a move leaves in the channel once the panel has moved on. All NULL on older lines.
ALTER TABLE log ADD COLUMN gists BLOB;       -- JSON: [figure, gist] pairs; NULL if it leaves nothing
ALTER TABLE log ADD COLUMN told_in INTEGER;  -- the message, or the interaction that it answered
ALTER TABLE log ADD COLUMN turn_of INTEGER;  -- the user who made it, if it was their turn
CREATE INDEX log_by_message ON log (channel, told_in) WHERE gists IS NOT NULL;

-- Messages that still have a panel's buttons.
CREATE TABLE panels (
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    version INTEGER NOT NULL,  -- of the table, as the buttons quote it
    PRIMARY KEY (channel, message)
) WITHOUT ROWID;
