"""Draws deals that roughly fit the evidence, by a Metropolis walk that swaps two cards a step."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import prod
from random import Random
from typing import NamedTuple

from engine.places import Deck, Place, Places

Odds = Mapping[str, float]
"""A factor for each card of the deck."""

WARM_UP = 8


class Hint(NamedTuple):
    """Odds on the card dealt to a place. With a witness, only if he was dealt that role."""

    place: Place
    odds: Odds
    witness: tuple[Place, str] | None = None


class Walk:
    def __init__(self, places: Places, cards: Deck, hints: Iterable[Hint]) -> None:
        self._cards = cards
        self._odds = [dict.fromkeys(cards, 1.0) for _ in places]
        self._links: list[tuple[int, str, int, Odds]] = []
        for place, odds, witness in hints:
            if place not in places:
                continue
            index = places.index(place)
            if witness:
                self._links.append((places.index(witness[0]), witness[1], index, odds))
            else:
                self._odds[index] = {c: own * odds[c] for c, own in self._odds[index].items()}

    def fit(self, deal: Deck) -> float:
        """How much the walk favors a deal."""
        return prod(odds[card] for odds, card in zip(self._odds, deal, strict=True)) * prod(
            odds[deal[at]] for witness, role, at, odds in self._links if deal[witness] == role
        )

    def visits(self, draws: int, stride: int, random: Random) -> Counter[Deck]:
        """Deals in the order of the places, one every `stride` steps."""
        deal = random.sample(self._cards, len(self._cards))
        odds, uniform = self._odds, random.random
        pairs = [
            (a, b, odds[a], odds[b], [k for k in self._links if k[0] in (a, b) or k[2] in (a, b)])
            for a in range(len(deal))
            for b in range(a)
        ]
        visited: Counter[Deck] = Counter()
        for draw in range(-WARM_UP, draws):
            for a, b, odds_a, odds_b, links in random.choices(pairs, k=stride):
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
                visited[tuple(deal)] += 1
        return visited
