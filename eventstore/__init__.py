"""The log of each game, and all that is read from it."""

__all__: list[str] = []
