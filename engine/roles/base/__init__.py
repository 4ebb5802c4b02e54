"""The roles of the base game."""
