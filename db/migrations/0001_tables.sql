-- One row a channel. The game itself is the snapshot at `step`.
CREATE TABLE tables (
    channel   INTEGER PRIMARY KEY,
    guild     INTEGER NOT NULL,
    version   INTEGER NOT NULL,  -- only ever rises; buttons quote it
    step      INTEGER NOT NULL,  -- goes back on undo
    details   BLOB NOT NULL,     -- JSON: seats, settings and the rest of db.records.Details
    remind_at INTEGER,           -- milliseconds since 1970
    reminded  INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX tables_by_guild ON tables (guild);
CREATE INDEX tables_to_remind ON tables (remind_at) WHERE remind_at IS NOT NULL;

CREATE TABLE snapshots (
    channel INTEGER NOT NULL,
    step    INTEGER NOT NULL,
    line    INTEGER NOT NULL,  -- the log line of the move that led here
    rolled  INTEGER NOT NULL,
    save    BLOB NOT NULL,     -- the save envelope, zlib-compressed
    PRIMARY KEY (channel, step)
);

-- A new move ends what could be redone, and pushes the oldest state out of undo's reach.
CREATE TRIGGER prune_snapshots BEFORE INSERT ON snapshots
BEGIN
    DELETE FROM snapshots WHERE channel = NEW.channel AND step >= NEW.step;
    DELETE FROM snapshots WHERE channel = NEW.channel AND step < NEW.step - 200;
END;

CREATE TABLE log (
    channel INTEGER NOT NULL,
    line    INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    player  TEXT NOT NULL,
    text    TEXT NOT NULL,
    undone  INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (channel, line)
) WITHOUT ROWID;

-- What is committed but may not have reached Discord.
CREATE TABLE outbox (
    channel INTEGER NOT NULL,
    version INTEGER NOT NULL,
    kind    INTEGER NOT NULL,
    text    TEXT NOT NULL,
    pings   BLOB NOT NULL,  -- JSON: user ids
    PRIMARY KEY (channel, version, kind)
) WITHOUT ROWID;

CREATE TABLE pins (
    channel INTEGER PRIMARY KEY,
    message INTEGER  -- NULL once the bot has been refused, and has said so
);

-- Servers that removed the bot.
CREATE TABLE departures (
    guild INTEGER PRIMARY KEY,
    at    INTEGER NOT NULL
);
