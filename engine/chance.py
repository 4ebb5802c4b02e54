"""All chance, drawn from a game's seed. `random` is avoided: it may change between Pythons."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")

_RANGE = 2**256


def commitment(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def derived_key(seed: str, label: str) -> str:
    return sha256(f"{seed}:{label}".encode()).hexdigest()


class Chance:
    """A stream of draws for one use of the seed. Streams with different labels are unrelated."""

    def __init__(self, seed: str, label: str) -> None:
        self._seed = seed
        self._label = label
        self._drawn = 0

    def below(self, bound: int) -> int:
        while True:
            number = int(derived_key(self._seed, f"{self._label}:{self._drawn}"), 16)
            self._drawn += 1
            if number < _RANGE - _RANGE % bound:
                return number % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return tuple(deck)
