"""What a puzzle shows: a deck, and one story from each player."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.game.claims import Story
from engine.places import CENTER, CENTER_CARDS, Deck, Places, Player
from engine.rulesets import THIRD
from engine.settings import Settings

# Fixed for good, so that no later release changes a day's puzzle.
RULES = THIRD
SETTINGS = Settings(lone_wolf=False, random_drunk=False)

WOLF = "werewolf"
LIARS_CARDS = (WOLF, "minion", "tanner")
"""Whoever is dealt one may say anything. Everyone else tells all, truly."""
MIDDLE = CENTER[:CENTER_CARDS]


class Board(NamedTuple):
    deck: Deck
    """In wake order."""
    claims: Mapping[Player, Story]
    """In seat order. Nobody claims a liar's card."""

    @property
    def players(self) -> Places:
        return tuple(self.claims)

    @property
    def liars_cards(self) -> Deck:
        return tuple(card for card in self.deck if card in LIARS_CARDS)
