-- For a panel under one of the bot's turns: the version of the hand-over that told that turn.
ALTER TABLE panels ADD COLUMN reported INTEGER;
