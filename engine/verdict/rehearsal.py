"""Tries a role's abilities on a few votes, to find at import what would fail in a result."""

from collections.abc import Container
from itertools import product

from engine.night.marks import Mark
from engine.night.night import Night
from engine.night.steps import Step
from engine.places import CENTER, Places
from engine.role import Role, RoleError
from engine.settings import Settings
from engine.verdict.ballot import Ballot

_SEATS = ("me", "next", "before")


def rehearse_votes(role: Role, company: Role, known: Container[str]) -> None:
    """Raises RoleError. All the other cards are `company`, and `known` has every role's id."""

    class StrictBallot(Ballot):
        def scoring_as(self, wanted: str) -> Places:
            if wanted not in known:
                raise RoleError(role.id, f"asks the ballot about {wanted!r}, which is no role's id")
            return super().scoring_as(wanted)

    dealt = dict.fromkeys(_SEATS + CENTER, company) | {_SEATS[0]: role}
    night = Night(_SEATS, dealt, Settings(), Mark("blank"))
    choices = dict(zip(_SEATS, (*_SEATS[1:], _SEATS[0]), strict=True))
    abilities = [each for each in role.abilities if not isinstance(each, Step)]
    for ability, dead in product(abilities, ((), _SEATS[:1], _SEATS[1:])):
        try:
            for rule in filter(callable, vars(ability).values()):
                rule(StrictBallot(night, night.acting, choices, dead=dead), _SEATS[0])
        except RoleError:
            raise
        except Exception as error:
            raise RoleError(role.id, f"fails in `{type(ability).__name__}`: {error!r}") from error
