"""The verbs that work on decks and on the overlord's hand."""
