-- Moves that are too long for a button's id. The id has the key instead.
CREATE TABLE drafts (
    channel INTEGER NOT NULL,
    key     TEXT NOT NULL,
    version INTEGER NOT NULL,  -- of the table, when the button was made; 0 with no table
    at      INTEGER NOT NULL,  -- seconds since 1970
    command BLOB NOT NULL,
    PRIMARY KEY (channel, key)
);
CREATE INDEX drafts_without_table ON drafts (at) WHERE version = 0;

-- A move outdates every button made before it.
CREATE TRIGGER outdate_drafts AFTER UPDATE OF version ON tables
BEGIN
    DELETE FROM drafts WHERE channel = NEW.channel AND version < NEW.version;
END;

CREATE TRIGGER outdate_first_drafts AFTER INSERT ON tables
BEGIN
    DELETE FROM drafts WHERE channel = NEW.channel AND version < NEW.version;
END;
