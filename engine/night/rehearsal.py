"""Plays a few nights with a role, to find at import what it forgot to declare."""

from collections.abc import Iterable, Iterator
from itertools import product

from engine.night.actions import Gave, How, Met, known_to, only
from engine.night.night import Night
from engine.night.play import play
from engine.night.questions import Ask
from engine.night.steps import Step
from engine.places import CENTER, Places, Player
from engine.role import Role, RoleError
from engine.settings import Settings

_SEATS = ("me", "next", "across", "before")


def rehearse(role: Role, companies: Iterable[Role]) -> None:
    """Raises RoleError. In each night, all the other cards are one of `companies`."""
    for step, company, pick in product(role.having(Step), companies, (0, -1, None)):
        dealt = dict.fromkeys(_SEATS + CENTER, company) | {_SEATS[0]: role}
        try:
            fault = next(_faults(step, Night(_SEATS, dealt, Settings()), pick), None)
        except RoleError:
            raise
        except Exception as error:
            raise RoleError(role.id, f"fails in its turn: {error!r}") from error
        if fault:
            raise RoleError(role.id, fault)


def _faults(step: Step, night: Night, pick: int | None) -> Iterator[str]:
    """`pick` takes the first or the last of all that is offered. None passes where it may."""
    offered: set[str] = set()

    def answer(night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        offered.update(place for option in ask.options for place in option.among)
        if pick is None and ask.optional:
            return (), "passed"
        size, among = ask.options[pick or 0]
        return (among[-size:] if pick else among[:size]) + ask.draws[:1], "chose"

    actions = play(night, [step], answer).actions
    if any(night.acting[seat] is not night.dealt[seat] for seat in night.seats):
        if not night.dealt[_SEATS[0]].copies:
            yield "copies a role, but `copies` is not set"
        return  # The rest of the turn was another role's.
    for word in offered.difference(night.dealt, step.extra_answers):
        yield f"offers {word!r}, which is no place and is not in its step's `extra_answers`"
    for meeting in only(Met, actions):
        if meeting.shown_as not in step.shows:
            yield f"shows players as {meeting.shown_as!r}, which is not in its step's `shows`"
    for gift in only(Gave, actions):
        if gift.artifact not in step.gives:
            yield f"gives {gift.artifact!r}, which is not in its step's `gives`"
    for seat in () if step.announces else night.seats:
        if known_to(seat, (action for action in actions if action.by != seat)):
            yield "does what others are told of, but its step's `announces` is not set"
