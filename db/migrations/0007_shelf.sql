-- The maps and quests that a server keeps for all of its tables.
CREATE TABLE shelf (
    guild    INTEGER NOT NULL,
    key      TEXT NOT NULL,     -- the name, without case or accents
    name     TEXT NOT NULL,
    kind     TEXT NOT NULL,     -- map or quest
    saved_by INTEGER NOT NULL,
    at       INTEGER NOT NULL,  -- milliseconds since 1970
    file     BLOB NOT NULL,     -- UTF-8
    PRIMARY KEY (guild, key)
);

-- The map that a player is building in a channel. It is no part of the table's game.
CREATE TABLE builds (
    channel INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    at      INTEGER NOT NULL,  -- milliseconds since 1970; only ever rises, and buttons quote it
    steps   BLOB NOT NULL,     -- JSON: rules.board.building.Build
    PRIMARY KEY (channel, player)
);
CREATE INDEX builds_by_age ON builds (at);
