"""Cards as data: their schema, the TOML reader, and the built-in set."""
