"""Moving on the map: walking, doors, and moves that cards force."""
