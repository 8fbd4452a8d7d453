"""The commands that manage a table, or look something up."""
