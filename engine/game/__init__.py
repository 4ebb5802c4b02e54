"""A game from its lobby to its result: commands, events, state and views."""
