"""How a deck follows the number of players."""

from engine.decks.fitting import fitted
from engine.places import CENTER_CARDS, MIN_PLAYERS, Deck
from engine.rulesets.ruleset import Ruleset
from engine.stored import Stored, if_any

CUSTOM = "custom"


class DeckPlan(Stored):
    """One deck, or one for each number of players. With none it stands for the basic decks."""

    name: str = "basic"
    decks: tuple[Deck, ...] = ()
    chosen: Deck = if_any(tuple)
    """The cards that were added to a custom deck, the earliest first."""
    unwanted: Deck = if_any(tuple)
    """Those that were taken out of it."""
    follows: bool = if_any(bool)
    """A custom deck stays just as it was edited until this is set."""

    def deck_for(self, rules: Ruleset, players: int) -> Deck:
        deck = min(self.decks or rules.basic, key=lambda deck: abs(missing_cards(deck, players)))
        if not rules.fillers or (self.name == CUSTOM and not self.follows):
            return deck
        return fitted(rules, deck, deck_size(players), self.chosen, self.unwanted)

    def following(self) -> "DeckPlan":
        return self.model_copy(update={"follows": True}) if self.name == CUSTOM else self


def deck_size(players: int) -> int:
    return max(players, MIN_PLAYERS) + CENTER_CARDS


def missing_cards(deck: Deck, players: int) -> int:
    """Negative if the deck has too many."""
    return players + CENTER_CARDS - len(deck)
