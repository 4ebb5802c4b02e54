"""Brings a deck to a size by adding or dropping the cards that matter least."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from engine.decks.limits import changed
from engine.places import CENTER_CARDS, Deck
from engine.refusals import Refusal
from engine.rulesets.ruleset import Ruleset


@lru_cache(maxsize=1024)
def fitted(rules: Ruleset, deck: Deck, size: int, chosen: Deck = (), unwanted: Deck = ()) -> Deck:
    """It stays too large if only monsters and `chosen` cards are left to drop."""
    if len(deck) > size:
        deck = _balanced(rules, deck, size, tuple((Counter(deck) - Counter(chosen)).elements()))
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
        if isinstance(larger, Refusal) or len(larger) > size:
            continue
        if card not in _too_many(rules, larger, size):
            deck = larger
    return deck


def forced_to_fit(rules: Ruleset, deck: Deck, size: int, chosen: Deck, unwanted: Deck) -> Deck:
    """As `fitted`, but then the earliest chosen cards go, and last of all monsters."""
    deck = _balanced(rules, deck, size, (*(Counter(deck) - Counter(chosen)).elements(), *chosen))
    deck = fitted(rules, deck, size, chosen, unwanted)
    cards = sorted((*chosen, *deck), key=lambda card: rules.roles[card].monster)
    while len(deck) > size and (smaller := _without_one_of(rules, deck, cards)):
        deck = smaller
    return fitted(rules, deck, size, deck, unwanted)


def _balanced(rules: Ruleset, deck: Deck, size: int, may_go: Deck) -> Deck:
    """Drops those of `may_go` that the village could not stand against, the first ones first."""
    left = list(may_go)
    while True:
        too_many = _too_many(rules, deck, size)
        # The largest team gives up a card, so that a battle of two keeps both.
        teams = Counter(rules.roles[card].team for card in too_many)
        cards = sorted(
            (card for card in left if card in too_many), key=lambda c: -teams[rules.roles[c].team]
        )
        if not (smaller := _without_one_of(rules, deck, cards)):
            return deck
        left.remove(next(iter(Counter(deck) - Counter(smaller))))
        deck = smaller


def _too_many(rules: Ruleset, deck: Deck, size: int) -> Deck:
    """The cards of a kind of which a deck of this size should have fewer."""
    if not rules.balances_decks:
        return ()
    monsters = tuple(card for card in deck if rules.roles[card].monster)
    if len(monsters) > max(2, 1 + (size - CENTER_CARDS) // 3):
        return monsters
    outsiders = tuple(card for card in deck if not rules.roles[card].innocent)
    if len(outsiders) > size // 2:
        return tuple(card for card in outsiders if card not in monsters)
    return ()


def _without_one_of(rules: Ruleset, deck: Deck, cards: Iterable[str]) -> Deck | None:
    decks = (changed(rules, deck, (), (card,)) for card in cards)
    return next((each for each in decks if not isinstance(each, Refusal)), None)
