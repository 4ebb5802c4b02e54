"""The deals that roughly fit the evidence: all of them if they are few, and otherwise a sample."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import factorial, prod
from random import Random
from typing import NamedTuple

from engine.places import Deck, Place, Places

Factors = Mapping[str, float]
"""A factor for each card of the deck."""
Shares = Mapping[Deck, float]
"""Deals, in the order of the places, each with its part of the whole."""

FEW = 3_400
"""So many deals cost less to list than to sample. The basic deck for five has 3,360."""
WARM_UP = 8
"""The first deals of a walk are dropped, since they still depend on where it began."""


class Hint(NamedTuple):
    """Odds on the card dealt to a place. With a witness, only if they were dealt that role."""

    place: Place
    odds: Factors
    witness: tuple[Place, str] | None = None


class _Link(NamedTuple):
    """A hint with a witness, in which places are indexes into a deal."""

    witness: int
    role: str
    at: int
    odds: Factors

    def touches(self, index: int) -> bool:
        return index in (self.witness, self.at)


class Deals:
    """Two deals are one if they differ only in the order of the cards at the `alike` places."""

    def __init__(self, places: Places, cards: Deck, hints: Iterable[Hint], alike: Places) -> None:
        self._cards = cards
        self._alike = tuple(map(places.index, alike))
        self._odds = [dict.fromkeys(cards, 1.0) for _ in places]
        self._links: list[_Link] = []
        for place, odds, witness in hints:
            if place not in places:
                continue
            index = places.index(place)
            if witness:
                teller, role = witness
                self._links.append(_Link(places.index(teller), role, index, odds))
            else:
                self._odds[index] = {c: own * odds[c] for c, own in self._odds[index].items()}

    @property
    def are_few(self) -> bool:
        return _orders_of(self._cards) <= FEW

    def fit(self, deal: Deck) -> float:
        """How much the hints favor a deal."""
        fit = prod(map(dict.__getitem__, self._odds, deal))
        for witness, role, at, odds in self._links:
            if deal[witness] == role:
                fit *= odds[deal[at]]
        return fit

    def shares(self, steps: int, random: Random) -> Shares:
        """Each deal in proportion to its fit. A sample is a walk of so many steps."""
        if self.are_few:
            listed = _every_deal(self._cards, self._alike)
            weights = {deal: orders * self.fit(deal) for deal, orders in listed.items()}
        else:
            weights = dict(_merged(self._walk(steps, random), self._alike))
        total = sum(weights.values())
        return {deal: weight / total for deal, weight in weights.items()}

    def _walk(self, steps: int, random: Random) -> Iterator[Deck]:
        """A Metropolis walk that tries to swap two cards at each step."""
        size, odds, uniform = len(self._cards), self._odds, random.random
        deal = random.sample(self._cards, size)
        links_at = [[link for link in self._links if link.touches(at)] for at in range(size)]

        def links_of(a: int, b: int) -> list[_Link]:
            return links_at[a] + [link for link in links_at[b] if not link.touches(a)]

        pairs = [(a, b, odds[a], odds[b], links_of(a, b)) for a in range(size) for b in range(a)]
        for draw in range(-WARM_UP, steps // size):
            for a, b, odds_a, odds_b, links in random.choices(pairs, k=size):
                first, second = deal[a], deal[b]
                if first == second:
                    continue
                before = odds_a[first] * odds_b[second]
                after = odds_a[second] * odds_b[first]
                for witness, role, at, linked in links:
                    if deal[witness] == role:
                        before *= linked[deal[at]]
                deal[a], deal[b] = second, first
                for witness, role, at, linked in links:
                    if deal[witness] == role:
                        after *= linked[deal[at]]
                if after < before * uniform():
                    deal[a], deal[b] = first, second
            if draw >= 0:
                yield tuple(deal)


def thinned(shares: Shares, most: int) -> Iterator[tuple[Deck, float]]:
    """At most `most` deals, each with its share.

    A deal with a share of `least` or more is kept. The shares of the others are added up, and
    each time that they come to `least`, one of those deals is kept to stand for them.
    """
    rest, room, least = sum(shares.values()), most, 0.0
    for share in sorted(shares.values(), reverse=True):
        if share * room < rest or room == 1:
            least = rest / room
            break
        rest, room = rest - share, room - 1
    owed = least / 2
    for deal, share in shares.items():
        if share >= least:
            yield deal, share
        elif (owed := owed + share) >= least:
            owed -= least
            yield deal, least


def _orders_of(cards: Sequence[str]) -> int:
    return factorial(len(cards)) // prod(map(factorial, Counter(cards).values()))


@lru_cache(maxsize=32)
def _every_deal(cards: Deck, alike: tuple[int, ...]) -> Counter[Deck]:
    deals: list[Deck] = [()]
    for card in cards:
        # Each card goes in after any that are like it, so that no order is made twice.
        deals = [
            (*deal[:at], card, *deal[at:])
            for deal in deals
            for at in range(len(deal) + 1)
            if card not in deal[at:]
        ]
    return _merged(sorted(deals), alike)


def _merged(deals: Iterable[Deck], alike: tuple[int, ...]) -> Counter[Deck]:
    merged: Counter[Deck] = Counter()
    for deal, times in Counter(deals).items():
        cards = list(deal)
        for index, card in zip(alike, sorted([deal[index] for index in alike]), strict=True):
            cards[index] = card
        merged[tuple(cards)] += times
    return merged
