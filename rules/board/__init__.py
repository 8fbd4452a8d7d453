"""The map: its file format, and adjacency, paths and sight in whole numbers."""
