"""Who has solved which daily puzzle. The puzzles themselves follow from their dates."""
