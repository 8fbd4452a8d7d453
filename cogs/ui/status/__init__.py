"""The text of the panel and of /status."""
