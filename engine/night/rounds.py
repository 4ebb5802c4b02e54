"""Cuts a night into rounds, from the public deck alone, so that its length tells nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.night.play import DAWN, Moment
from engine.role import Copy, Role, Wake
from engine.roles import ROLES
from engine.settings import Settings
from engine.stored import Stored


class Round(Stored):
    until: Moment
    length: int


class _Question(NamedTuple):
    moment: Moment
    announces: bool


def plan_rounds(deck: Sequence[str], settings: Settings) -> tuple[Round, ...]:
    """A new round starts where a card could be asked twice, or after an announcement."""
    roles = [ROLES[card] for card in deck]
    askers: dict[Moment, set[tuple[int, int]]] = {}
    announcing: set[Moment] = set()
    for card, role in enumerate(roles):
        for path, questions in enumerate(_paths(role, roles, settings)):
            for moment, announces in questions:
                askers.setdefault(moment, set()).add((card, path))
                if announces:
                    announcing.add(moment)

    rounds: list[Round] = []
    asked: set[tuple[int, int]] = set()

    def close(until: Moment) -> None:
        share = 1 if len({card for card, _ in asked}) > 1 else 0.5
        rounds.append(Round(until=until, length=settings.paced(settings.night_seconds * share)))
        asked.clear()

    for moment in sorted(askers):
        if asked & askers[moment]:
            close((moment[0], moment[1] - 1))
        asked |= askers[moment]
        if moment in announcing:
            close(moment)
    if asked or not rounds:
        close(DAWN)
    return tuple(rounds)


def _paths(role: Role, deck: Sequence[Role], settings: Settings) -> Iterator[list[_Question]]:
    """Each run of questions that the player who was dealt this card could be asked."""
    own = [q for wake in role.wakes for q in _questions(wake, (wake.order, 0), settings)]
    yield own
    if not role.copies:
        return
    for original in deck:
        if original.copies:
            continue
        path = list(own)
        for wake in original.wakes:
            if wake.copy is Copy.AT_ONCE:
                path += _questions(wake, path[-1].moment, settings)
            elif wake.copy is Copy.AFTER_ORIGINAL:
                path += _questions(wake, (wake.order + 1, 0), settings)
        yield path


def _questions(wake: Wake, after: Moment, settings: Settings) -> list[_Question]:
    count = wake.asks if wake.asks_if(settings) else 0
    return [_Question((after[0], after[1] + n), wake.announces) for n in range(1, count + 1)]
