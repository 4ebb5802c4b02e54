"""What a role can ask of its player."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.places import Places


class Option(NamedTuple):
    """One way to answer: `size` different entries of `among`."""

    size: int
    among: Places


class Ask(NamedTuple):
    prompt: str
    """Names the question, so that the front end can word it."""
    options: tuple[Option, ...]
    optional: bool = True
    draws: tuple[str, ...] = ()
    """If any: chance draws one of these, and the role gets it after the places chosen."""
    by_chance: bool = False
    """The player is not asked: chance answers."""


def one(among: Places) -> tuple[Option, ...]:
    return (Option(1, among),) if among else ()


def two(among: Places) -> tuple[Option, ...]:
    return (Option(2, among),) if len(among) > 1 else ()


def fits(options: Iterable[Option], answer: Places) -> bool:
    chosen = set(answer)
    return len(chosen) == len(answer) and any(
        len(answer) == size and chosen.issubset(among) for size, among in options
    )
