"""How a deck follows the number of players."""

from engine.places import CENTER_CARDS, Deck
from engine.rulesets.ruleset import Ruleset
from engine.stored import Stored


class DeckPlan(Stored):
    """One deck, or one for each number of players. With none it stands for the basic decks."""

    name: str = "basic"
    decks: tuple[Deck, ...] = ()

    def deck_for(self, rules: Ruleset, players: int) -> Deck:
        return min(self.decks or rules.basic, key=lambda deck: abs(missing_cards(deck, players)))


def missing_cards(deck: Deck, players: int) -> int:
    """Negative if the deck has too many."""
    return players + CENTER_CARDS - len(deck)
