"""Playing cards from the overlord's hand."""
