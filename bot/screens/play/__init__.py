"""The messages of a game in play."""
