"""What players open to read: help, the log, sheets, cards and the map."""
