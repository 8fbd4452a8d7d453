-- Whether the bot made the move that led here. Undo never stops just before such a move.
ALTER TABLE snapshots ADD COLUMN by_bot INTEGER NOT NULL DEFAULT 0;

-- When the bot stands in for the awaited seats, in milliseconds since 1970.
ALTER TABLE tables ADD COLUMN stand_in_at INTEGER;
CREATE INDEX tables_to_stand_in ON tables (stand_in_at) WHERE stand_in_at IS NOT NULL;
