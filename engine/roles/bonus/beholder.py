from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.steps import Copy, Step
from engine.places import Player
from engine.role import Role
from engine.roles.base.seer import SEER
from engine.roles.bonus.squire import attend
from engine.roles.daybreak.apprentice_seer import APPRENTICE_SEER
from engine.teams import VILLAGE


def _behold(night: Night, me: Player) -> None:
    seers = tuple(p for p in night.seats if night.starts_as[p].id in (SEER.id, APPRENTICE_SEER.id))
    attend(night, me, seers, "seers")


BEHOLDER = Role(
    "beholder",
    VILLAGE,
    (
        Step(
            98,
            _behold,
            shows=("seers",),
            reads=Fact.ROLES | Fact.PLAYERS_CARDS,
            copy=Copy.AFTER_ORIGINAL,
        ),
    ),
)
