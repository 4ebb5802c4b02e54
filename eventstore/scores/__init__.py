"""The scores of groups and people: a projection of the games that have ended."""
