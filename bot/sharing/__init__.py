"""A game's replay on the web, for as long as its players leave it there."""
