"""Brings a deck to a size by adding or dropping the cards that matter least."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from engine.decks.limits import changed
from engine.places import Deck
from engine.refusals import Refusal
from engine.rulesets.ruleset import Ruleset


@lru_cache(maxsize=1024)
def fitted(rules: Ruleset, deck: Deck, size: int, chosen: Deck = (), unwanted: Deck = ()) -> Deck:
    """It stays too large if only monsters and `chosen` cards are left to drop."""
    while len(deck) > size:
        spare = Counter(deck) - Counter(chosen)
        cards = (c for c in (*rules.fillers, *deck) if c in spare and not rules.roles[c].monster)
        if not (smaller := _without_one_of(rules, deck, cards)):
            break
        deck = smaller
    for card in sorted(rules.fillers, key=unwanted.__contains__):
        if len(deck) >= size:
            break
        larger = changed(rules, deck, (card,), ())
        if not isinstance(larger, Refusal) and len(larger) <= size:
            deck = larger
    return deck


def forced_to_fit(rules: Ruleset, deck: Deck, size: int, chosen: Deck, unwanted: Deck) -> Deck:
    """As `fitted`, but then the earliest chosen cards go, and last of all monsters."""
    deck = fitted(rules, deck, size, chosen, unwanted)
    cards = sorted((*chosen, *deck), key=lambda card: rules.roles[card].monster)
    while len(deck) > size and (smaller := _without_one_of(rules, deck, cards)):
        deck = smaller
    return fitted(rules, deck, size, deck, unwanted)


def _without_one_of(rules: Ruleset, deck: Deck, cards: Iterable[str]) -> Deck | None:
    decks = (changed(rules, deck, (), (card,)) for card in cards)
    return next((each for each in decks if not isinstance(each, Refusal)), None)
