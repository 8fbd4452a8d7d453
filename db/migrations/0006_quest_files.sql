-- A quest's file is kept once for its table, and each snapshot of that quest names it.
CREATE TABLE quest_files (
    channel INTEGER NOT NULL,
    digest  BLOB NOT NULL,
    file    BLOB NOT NULL,  -- JSON, compressed
    PRIMARY KEY (channel, digest)
);
ALTER TABLE snapshots ADD COLUMN quest_file BLOB;

-- A new file pushes out those that undo can no longer reach.
CREATE TRIGGER prune_quest_files AFTER INSERT ON quest_files
BEGIN
    DELETE FROM quest_files WHERE channel = NEW.channel AND digest != NEW.digest AND digest NOT IN (
        SELECT quest_file FROM snapshots WHERE channel = NEW.channel AND quest_file IS NOT NULL
    );
END;
