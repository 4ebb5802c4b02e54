"""The seats and the cards that a person has chosen for their games against computers."""

from collections import Counter
from typing import NamedTuple

from engine.decks.fitting import forced_to_fit
from engine.decks.limits import changed
from engine.decks.named import NAMED
from engine.decks.plan import CUSTOM, DeckPlan, deck_size
from engine.places import CENTER_CARDS, MIN_PLAYERS, Deck
from engine.refusals import Refusal
from engine.rulesets import NEWEST
from eventstore.log.records import Group

SEATS = range(MIN_PLAYERS, NEWEST.max_players + 1)
_USUAL_SEATS = 5


class OwnTable(NamedTuple):
    """Its cards follow its seats and its seats follow its cards, so it can always be dealt."""

    seats: int
    plan: DeckPlan
    """A named deck has only its name."""

    @classmethod
    def of(cls, chat: Group) -> "OwnTable":
        return cls(chat.seats or _USUAL_SEATS, chat.plan)

    @property
    def deck(self) -> Deck:
        """A surprise is not drawn before the deal, and until then is the basic deck."""
        return NAMED.get(self.plan.name, self.plan).deck_for(NEWEST, self.seats)

    def with_seats(self, seats: int) -> "OwnTable":
        if self.plan.name != CUSTOM:
            return self._replace(seats=seats)
        chosen = self.plan.chosen
        return _with_deck(forced_to_fit(NEWEST, self.deck, deck_size(seats), chosen, ()), chosen)

    def with_cards(self, add: Deck, remove: Deck) -> "OwnTable | Refusal":
        """The seats that follow may be outside `SEATS`."""
        deck = changed(NEWEST, self.deck, add, remove)
        if isinstance(deck, Refusal):
            return deck
        added = Counter(deck) - Counter(self.deck)
        return _with_deck(deck, (*self.plan.chosen, *added.elements()))


def _with_deck(deck: Deck, chosen: Deck) -> OwnTable:
    kept = tuple((Counter(chosen) & Counter(deck)).elements())
    return OwnTable(len(deck) - CENTER_CARDS, DeckPlan(name=CUSTOM, decks=(deck,), chosen=kept))
