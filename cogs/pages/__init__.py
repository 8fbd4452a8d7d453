"""The forms that buttons open, one file a subject."""
