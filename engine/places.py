"""Where a card can lie: in front of a player, named by an alias, or in the center."""

Player = str
Place = str
Places = tuple[Place, ...]
Deck = tuple[str, ...]
"""Cards, each by its role's id."""

CENTER: Places = ("c1", "c2", "c3", "c4")
CENTER_CARDS = 3
MIN_PLAYERS = 3

GUEST: Player = "guest"
"""The alias of anyone who never took a seat."""
