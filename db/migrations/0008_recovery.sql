-- What a move told its player alone, until it is known to have arrived.
CREATE TABLE unsent_whispers (
    channel     INTEGER NOT NULL,
    interaction INTEGER NOT NULL,
    player      INTEGER NOT NULL,
    lines       BLOB NOT NULL,  -- JSON
    PRIMARY KEY (channel, interaction)
);

-- When the bot began to post a status whose id it has not saved, in milliseconds since 1970.
ALTER TABLE pins ADD COLUMN posting_since INTEGER;
